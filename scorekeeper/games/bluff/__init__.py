"""Bluff at the table."""
