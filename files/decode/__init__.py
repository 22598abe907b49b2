"""A file's bytes as UTF-8 text."""
