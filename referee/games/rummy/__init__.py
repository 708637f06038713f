"""The rules of Rummy with picture cards."""
