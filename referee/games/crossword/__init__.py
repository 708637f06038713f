"""The classic crossword game, with printed values and premium squares."""
