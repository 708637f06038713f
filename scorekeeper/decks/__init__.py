"""The decks that a user has taught: learning them, keeping them, and settling matches."""
