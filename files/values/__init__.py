"""A column's cells as numbers, dates or labels."""
