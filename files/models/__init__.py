"""A model's file, and the files that it scores or is exported with."""
