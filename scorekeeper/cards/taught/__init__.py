"""What the games with a taught deck of two-picture cards share."""
