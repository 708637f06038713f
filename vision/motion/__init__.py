"""What moves on the table, as opposed to the camera or the light. Tiles and cards share it."""
