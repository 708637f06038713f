"""Training the net that marks the people in a drawing."""
