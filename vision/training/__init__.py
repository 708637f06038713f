"""The recipe for the shipped models. Needs the `train` extra; playing never imports it."""
