"""The five games of a Loonacy deck, as the scorekeeper runs them."""
