"""What joins one game to the next: tonight's tally, a match, the players' records, the clock."""
