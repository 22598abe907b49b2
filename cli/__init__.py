"""The `thetalab` command."""
