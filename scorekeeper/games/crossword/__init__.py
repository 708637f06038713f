"""The classic crossword game at the table."""
