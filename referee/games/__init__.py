"""Each game's rules, in a folder of its own. No game imports another."""
