"""The ten house games at the table: one module each, on a base that they share."""
