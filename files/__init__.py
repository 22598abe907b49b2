"""Bytes to values and back: tables and samples."""
