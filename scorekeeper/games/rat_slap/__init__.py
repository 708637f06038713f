"""Egyptian Rat Slap at the table."""
