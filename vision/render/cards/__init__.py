"""Seeded pictures of cards on tables, with the truth about them, for training, tests and demos."""
