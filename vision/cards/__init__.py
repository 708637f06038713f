"""Reading cards: those of a taught deck, and those with an index in the corner."""
