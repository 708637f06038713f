"""Mafia at the table."""
