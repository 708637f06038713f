"""Ordinary playing cards and Uno cards, named by their corner indices with nothing taught."""
