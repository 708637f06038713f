"""The ten house games, played with ordinary playing cards or with Uno cards."""
