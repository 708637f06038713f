"""Reading letter tiles: find the squares, see which hold tiles, and name the letters."""
