"""Rummy with playing cards at the table."""
