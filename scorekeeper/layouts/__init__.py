"""How cards lie on a table, and what a change means, for any game that is laid out so."""
