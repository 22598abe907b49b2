"""Where the table is in a text, its cells, and which rows are data."""
