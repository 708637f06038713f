"""Loony Lingo on a board of odd or even size."""
