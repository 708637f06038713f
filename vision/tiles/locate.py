"""Finding the board in a picture, at whatever size it appears."""

from collections.abc import Iterator

import numpy as np

from vision.arrays import Picture, Shape
from vision.tiles.grid import Grid
from vision.tiles.lattice import Lattice, largest_lattice
from vision.tiles.models import Models
from vision.tiles.spots import Spots, find_spots
from vision.tiles.survey import LARGEST_SIDE, Survey, board_within, crossword_within, survey

# The finder knows squares 12 to 42 pixels wide. The first size suits most pictures of a board.
_SEARCH_PIXELS = (380_000, 70_000, 1_100_000)
_BEST_PITCH, _GOOD_PITCHES = 24, (15, 38)
_FEWEST_SQUARES = 14
_MARGIN = 2


class Search:
    """One picture's search, which looks at each scale at most once."""

    def __init__(self, picture: Picture, models: Models) -> None:
        self._picture, self._models = picture, models
        self._spots: dict[float, Spots] = {}

    def board(self, known_shape: Shape | None = None) -> Survey | None:
        for zoom, spots in self._looks():
            lattice = largest_lattice(spots.squares, reach=2)
            if lattice is None or len(lattice) < _FEWEST_SQUARES:
                continue
            grid = lattice.grid()
            if not _GOOD_PITCHES[0] < grid.pitch * zoom < _GOOD_PITCHES[1]:
                grid = self._closer(grid, len(lattice))
            if (wider := self._survey(grid)) and (board := board_within(wider, known_shape)):
                return board
        return None

    def crossword(self) -> Survey | None:
        """Tiles that lie on no board."""
        lattices = [largest_lattice(spots.tiles, reach=1) for _, spots in self._looks()]
        surveys = [self._survey(lattice.grid()) for lattice in lattices if lattice]
        crosswords = [found for wider in surveys if wider and (found := crossword_within(wider))]
        return max(crosswords, key=lambda found: found.tile.sum(), default=None)

    def _looks(self) -> Iterator[tuple[float, Spots]]:
        height, width = self._picture.shape[:2]
        for pixels in _SEARCH_PIXELS:
            zoom = min(1.5, (pixels / (height * width)) ** 0.5)
            if zoom not in self._spots:
                self._spots[zoom] = find_spots(self._picture, zoom, self._models.finder)
            yield zoom, self._spots[zoom]

    def _closer(self, grid: Grid, found: int) -> Grid:
        """A second look around a rough grid, at the scale that the finder knows best."""
        margin = grid.pitch * max(3, 17 - min(grid.shape))
        left, top = np.maximum(grid.corners.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.maximum(grid.corners.max(axis=0) + margin, 0).astype(int)
        part = self._picture[top:bottom, left:right]
        if not part.size:
            return grid
        zoom = min(_BEST_PITCH / grid.pitch, (max(_SEARCH_PIXELS) * 3 / part.size) ** 0.5)
        spots = find_spots(part, zoom, self._models.finder)
        closer: Lattice | None = largest_lattice(spots.squares + (left, top), reach=2)
        return closer.grid() if closer and len(closer) > 0.8 * found else grid

    def _survey(self, grid: Grid) -> Survey | None:
        if max(grid.shape) > 2 * LARGEST_SIDE or not 4 < grid.pitch < max(self._picture.shape):
            return None
        return survey(self._picture, grid.padded(_MARGIN), self._models.squares)


def survey_by_hand(picture: Picture, grid: Grid, models: Models) -> Survey:
    """For a grid whose corners the user has placed."""
    return survey(picture, grid.padded(1), models.squares).window(1, 1, grid.shape)
