"""What word games keep between games: editions of the tiles, and word lists."""
