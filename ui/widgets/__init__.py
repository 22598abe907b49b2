"""What every page is made of, bound to the workspace."""
