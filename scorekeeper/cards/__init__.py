"""What the games of a Loonacy deck and the house games have in common."""
