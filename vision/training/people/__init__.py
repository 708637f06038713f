"""Training the people counter."""
