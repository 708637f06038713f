"""Spoons at the table."""
