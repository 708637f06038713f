"""Peace."""
