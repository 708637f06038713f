"""A game in progress, and all that is saved. Internal: programs import `tableside`."""
