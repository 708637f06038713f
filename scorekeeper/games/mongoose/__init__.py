"""Mongoose at the table."""
