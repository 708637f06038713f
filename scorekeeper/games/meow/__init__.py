"""Meow at the table."""
