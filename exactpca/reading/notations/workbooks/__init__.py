"""Spreadsheets: their cells, and what is hidden or was never calculated."""
