"""Uno with addition and subtraction at the table."""
