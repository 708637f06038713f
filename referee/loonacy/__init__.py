"""Five games for a deck with two pictures on each card.

The referee knows only what lies face up, so it has no secrets: each game's view is its state.
"""
