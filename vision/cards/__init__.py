"""Finding cards of any deck in a picture, and naming the pictures that have been taught."""
