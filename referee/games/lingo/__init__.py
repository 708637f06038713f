"""Loony Lingo, on a printed board of odd or even size, or on none."""
