"""Fine-tuning the shipped nets on one user's own tiles or deck, in a process of its own."""
