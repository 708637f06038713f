"""Rendered games with what really happened in them, for a referee to watch."""
