"""The rules of Meow."""
