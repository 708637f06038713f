"""The rules of Go Fish."""
