"""Edits to the text of rows, fields and profiles."""
