"""The rules of Peace."""
