"""Finding the board in a picture, at whatever size it appears."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Picture, Shape
from vision.tiles.cloth import has_bonus_squares, tiles_ignore
from vision.tiles.crosswords import Crossword, find_crosswords
from vision.tiles.grid import Grid
from vision.tiles.inputs import Content, resample
from vision.tiles.lattice import Lattice, largest_lattice
from vision.tiles.models import Models
from vision.tiles.slant import bare_grid, survey_board
from vision.tiles.spots import Spots, find_spots
from vision.tiles.survey import (
    CLEARLY_BETTER,
    CONVINCING,
    LARGEST_SIDE,
    Candidate,
    Survey,
    board_within,
)

# The finder knows squares 12 to 42 pixels wide. The first size suits most pictures of a board.
_SEARCH_PIXELS = (380_000, 70_000, 1_100_000)
_GLANCE_PIXELS = 190_000  # enough for a whole board that is in plain view
_CLOSE_UP_PIXELS = 20_000  # for a word or two that fill the picture
_BEST_PITCH, _TILE_PITCH = 20, 26
_SECOND_LOOKS = 2
_GRIDS_A_LOOK = 3
_EDGELESS = 0.4  # a merit
_PLAIN_COST = 0.3  # of merit: a board on a napkin seldom has edges as clear as the napkin's
_FEWEST_SQUARES, _MOST_OF_A_BOARD = 14, 115
_MARGIN = 2


class Search:
    """One picture's search, which looks at each scale at most once."""

    def __init__(self, picture: Picture, models: Models) -> None:
        self._picture, self._models = picture, models
        self._spots: dict[float, Spots] = {}

    def board(self, likely_shape: Shape | None = None) -> Survey | None:
        """Return the first convincing board with bonus squares, or else the best grid."""
        best = None
        for lattice, spots in self._lattices():
            wider = self._survey(lattice)
            found = board_within(wider, likely_shape) if wider else None
            if found is None or _is_tablecloth(found, self._picture):
                continue
            if not has_bonus_squares(self._picture, found.board):
                if tiles_ignore(found.board.grid, spots.tiles):
                    continue
                found = replace(found, merit=found.merit - _PLAIN_COST)
            elif found.merit > CONVINCING:
                return found.board
            if best is None or found.merit > best.merit + CLEARLY_BETTER:
                best = found
        return best.board if best else None

    def _lattices(self) -> Iterator[tuple[Lattice, Spots]]:
        for spots in self._looks([_GLANCE_PIXELS]):
            # A grid that is grown from its middle takes half as many rings.
            gaps = np.linalg.norm(
                spots.squares - spots.squares.sum(0) / (len(spots.squares) or 1), axis=1
            )
            lattice = largest_lattice(spots.squares[np.argsort(gaps)], reach=2)
            if lattice and len(lattice) > _MOST_OF_A_BOARD:
                refined = self._refined(lattice).without_strays()
                if refined.shape[0] == refined.shape[1]:
                    yield refined, spots
        for spots in self._looks():
            points = spots.squares
            for _ in range(_GRIDS_A_LOOK):
                lattice = largest_lattice(points, reach=2)
                if lattice is None or len(lattice) < _FEWEST_SQUARES:
                    break
                yield (refined := self._refined(lattice)), spots
                if refined.shape != lattice.shape:  # It may have strayed onto a cloth.
                    yield lattice, spots
                points = points[~np.isin(points @ (1, 1j), lattice.points @ (1, 1j))]

    def _refined(self, lattice: Lattice) -> Lattice:
        for _ in range(_SECOND_LOOKS):
            if _is_whole(core := lattice.without_strays()):
                return core
            rough, lattice = lattice, self._from_above(lattice)
            if sorted(lattice.shape) == sorted(rough.shape):
                break
        return lattice

    def crosswords(
        self, likely_pitch: float | None = None, fewest: int = 2
    ) -> Iterator[list[Crossword]]:
        """What might be tiles that lie on no board, one scale at a time."""
        sizes = [*_SEARCH_PIXELS, _CLOSE_UP_PIXELS]
        if likely_pitch:
            likely = round(self._picture[..., 0].size * (_TILE_PITCH / likely_pitch) ** 2)
            sizes.insert(0, min(likely, max(sizes)))
        for spots in self._looks(sizes):
            yield list(find_crosswords(self._picture, spots, self._models, fewest))

    def _looks(self, sizes: Sequence[int] = _SEARCH_PIXELS) -> Iterator[Spots]:
        height, width = self._picture.shape[:2]
        zooms = (min(1.5, (pixels / (height * width)) ** 0.5) for pixels in sizes)
        for zoom in dict.fromkeys(zooms):  # A small picture reaches the cap more than once.
            if zoom not in self._spots:
                self._spots[zoom] = find_spots(self._picture, zoom, self._models.finder)
            yield self._spots[zoom]

    def _from_above(self, rough: Lattice) -> Lattice:
        """A second look, with the picture warped so that near and far squares are one size."""
        margin = max(3, (22 - min(rough.shape)) // 2)
        cols, rows = (np.array(rough.shape[::-1]) + 2 * margin) * _BEST_PITCH
        step = 1 / _BEST_PITCH
        warp = rough.warp @ np.array(
            [[step, 0, -margin - 0.5], [0, step, -margin - 0.5], [0, 0, 1]]
        )
        above = resample(self._picture, warp, (cols, rows), rough.grid().pitch * step)
        points = find_spots(above, 1, self._models.finder).squares
        found = largest_lattice(points, reach=2)
        return found.through(warp) if found and len(found) > 0.8 * len(rough) else rough

    def _survey(self, lattice: Lattice) -> Survey | None:
        grid, net = lattice.grid(), self._models.squares
        if max(grid.shape) > 2 * LARGEST_SIDE or not 4 < grid.pitch < max(self._picture.shape):
            return None
        grid = bare_grid(self._picture, lattice, net)
        return survey_board(self._picture, grid.padded(_MARGIN), net)


def _is_whole(lattice: Lattice) -> bool:
    """Return whether it is square, with hardly a point missing, and too large to be a fluke."""
    rows, cols = lattice.shape
    return rows == cols > 10 and len(lattice) > 0.97 * rows * cols


def _is_tablecloth(found: Candidate, picture: Picture) -> bool:
    """Return whether it has no letters, and no edge other than the picture's."""
    board = found.board
    if (board.content[..., Content.LETTER] > 0.9).sum() > 2:
        return False
    rows, cols = board.grid.shape
    span = np.ptp(board.grid.corners, axis=0) + 2 * board.grid.pitch
    tightly_cropped = rows == cols and board.in_view.all()
    fills_picture = (span > picture.shape[1::-1]).all()
    return bool(found.merit < _EDGELESS or (fills_picture and not tightly_cropped))


def survey_again(picture: Picture, grid: Grid, models: Models, proven: bool) -> Survey | None:
    """Return a survey on the same grid, or None if the board's edges have moved.

    Unless tiles have been played on the grid, which has `proven` it, it must be convincing.
    """
    wider = survey_board(picture, grid.padded(1), models.squares)
    found = board_within(wider, grid.shape if proven else None)
    if found is None or not np.array_equal(found.board.grid.nodes, grid.nodes):
        return None
    return found.board if proven or found.merit > CONVINCING else None


def survey_by_hand(picture: Picture, grid: Grid, models: Models) -> Survey:
    """Return a survey of a grid whose corners the user has placed."""
    return survey_board(picture, grid.padded(1), models.squares).window(1, 1, grid.shape)
