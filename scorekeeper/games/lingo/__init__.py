"""Keeping score at Loony Lingo."""
