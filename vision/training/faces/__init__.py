"""Training the nets that read playing cards and Uno cards."""
