"""Crazy Eights at the table."""
