"""Makes the judge's word table and fits its weights. Playing never imports this."""
