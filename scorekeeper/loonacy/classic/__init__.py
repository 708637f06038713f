"""Loonacy itself."""
