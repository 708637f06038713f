"""Examples, training runs, and choosing the model to use. `vision.training` does the learning."""
