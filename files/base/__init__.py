"""Columns of text, the options for reading a file, and CSV out."""
