"""Letter tiles on a board: readings become turns, for any game that is played so."""
