"""Plotly figures as plain dictionaries. A trace that moves is named by its `meta`."""
