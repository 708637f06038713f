"""The rules of Egyptian Rat Slap."""
