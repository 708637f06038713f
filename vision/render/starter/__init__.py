"""Tableside's own two-picture deck, drawn by code."""
