"""What the games have in common: the interface, packs, melds and turns."""
