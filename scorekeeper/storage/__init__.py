"""SQLite, its migrations and salvage, and the writing of other files."""
