"""Reading a crossword that lies on no board, again and again, in the game's rows and columns."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vision.arrays import Picture, Square
from vision.errors import NoBoard
from vision.tiles.models import Models
from vision.tiles.reading import Reading, read_picture, read_squares
from vision.tiles.survey import survey


class CrosswordFollower:
    def __init__(self, models: Models) -> None:
        self._models = models

    def read(self, picture: Picture, played: Mapping[Square, str]) -> Reading | None:
        """None if there is no telling where the played tiles are."""
        try:
            grid = read_picture(picture, self._models).grid.padded(1)
        except NoBoard:
            return None
        wider = survey(picture, grid, self._models.squares)
        reading = read_squares(picture, wider, self._models.letters)
        if not played:
            return replace(reading, origin=(-(grid.shape[0] // 2), -(grid.shape[1] // 2)))
        origins = [
            (row - r, col - c)
            for (r, c), letter in np.ndenumerate([list(row) for row in reading.rows])
            for (row, col), known in played.items()
            if letter == known
        ]
        return replace(reading, origin=max(origins, key=origins.count)) if origins else None
