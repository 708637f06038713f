"""Rendered playing cards and Uno-like cards, and where their indices are."""
