"""Examples, training runs, the gate, and the models in use. The learning is `vision.training`'s."""
