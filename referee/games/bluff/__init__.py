"""The rules of Bluff."""
