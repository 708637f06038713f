"""The rules of Rummy with playing cards."""
