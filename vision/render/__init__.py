"""Seeded pictures of word games, with the truth about them, for training, tests and the demo."""
