"""Finding picture cards, and naming them from a taught deck."""
