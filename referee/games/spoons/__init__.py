"""The rules of Spoons."""
