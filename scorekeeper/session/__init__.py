"""A game in progress: its log, commands, disputes, seats and camera loop."""
