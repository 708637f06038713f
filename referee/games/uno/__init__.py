"""The rules of Uno with addition and subtraction."""
