"""Merge Request at the table."""
