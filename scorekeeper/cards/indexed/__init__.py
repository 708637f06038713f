"""What the games with playing cards or Uno cards share."""
