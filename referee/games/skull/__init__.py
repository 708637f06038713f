"""The rules of Skull."""
