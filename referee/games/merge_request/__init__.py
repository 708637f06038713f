"""The rules of Merge Request."""
