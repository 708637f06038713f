"""Training the card models. Only `trainer`, `nets` and `lessons` need PyTorch."""
