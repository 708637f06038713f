"""The rules of Solitaire."""
