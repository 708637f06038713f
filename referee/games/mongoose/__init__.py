"""The rules of Mongoose."""
