"""The rules of Loonacy."""
