"""Reading one board again and again, with every square keeping its row and column."""

from collections.abc import Collection
from itertools import product

import numpy as np

from vision.arrays import Array, Picture, Shape, Square
from vision.tiles.grid import ORIENTATIONS, Grid, Orientation
from vision.tiles.locate import Search, survey_by_hand
from vision.tiles.models import Models
from vision.tiles.reading import Reading, first_sight_bias, read_squares, upright_votes
from vision.tiles.survey import Survey, survey

_MISSING_TILE_COST = 3.0  # in log odds, like the letters' votes
_CLEAR_LEAD = 4 * _MISSING_TILE_COST
_SLIP = 2  # squares by which a board's edge may have been misjudged
_SLIP_COST = 4 * _MISSING_TILE_COST


class Follower:
    """The tiles already played anchor the view, however the board or the camera has turned."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._previous: Grid | None = None

    def read(
        self,
        picture: Picture,
        shape: Shape,
        played: Collection[Square],
        by_hand: Grid | None = None,
    ) -> Reading | None:
        """`shape` is looked for once tiles have been played. `by_hand` replaces the search."""
        if by_hand:
            found: Survey | None = survey_by_hand(picture, by_hand, self._models)
        else:
            found = Search(picture, self._models).board(shape if played else None)
        if found is None:
            return None
        views = {way: found.oriented(way) for way in ORIENTATIONS}
        fits = dict.fromkeys(ORIENTATIONS, 0.0)
        if played and sorted(found.grid.shape) == sorted(shape):
            at = tuple(np.transpose(list(played)))
            views = {way: view for way, view in views.items() if view.grid.shape == shape}
            fits = {way: _fit(view, at) for way, view in views.items()}
            if max(fits.values()) < -_SLIP_COST:
                self._allow_for_slips(picture, found, at, views, fits)
        runner_up, leader = sorted(fits.values())[-2:]
        if leader < -_MISSING_TILE_COST * len(played) / 4 or leader - runner_up < _CLEAR_LEAD:
            votes = upright_votes(picture, found, self._models.letters)
            fits = {
                way: fit + votes[way] + self._bias(views[way].grid, way)
                for way, fit in fits.items()
            }
        upright = views[max(fits, key=lambda way: fits[way])]
        self._previous = upright.grid
        return read_squares(picture, upright, self._models.letters)

    def _allow_for_slips(
        self,
        picture: Picture,
        found: Survey,
        played: tuple[Array, ...],
        views: dict[Orientation, Survey],
        fits: dict[Orientation, float],
    ) -> None:
        wider = survey(picture, found.grid.padded(_SLIP), self._models.squares)
        shifts = range(2 * _SLIP + 1)
        for way, top, left in product(list(views), shifts, shifts):
            view = wider.oriented(way).window(top, left, views[way].grid.shape)
            if (fit := _fit(view, played) - _SLIP_COST) > fits[way]:
                views[way], fits[way] = view, fit

    def _bias(self, grid: Grid, way: Orientation) -> float:
        """Where nothing else can say, the board most likely lies as it did."""
        if self._previous is None:
            return first_sight_bias(grid, way)
        now, before = (g.axes.mean(axis=(0, 1)) / g.pitch for g in (grid, self._previous))
        flipped = bool(np.linalg.det(now) * np.linalg.det(before) < 0)
        return first_sight_bias(grid, way) + 0.4 * float((now * before).sum()) - 1.0 * flipped


def _fit(view: Survey, played: tuple[Array, ...]) -> float:
    """A played tile that is out of sight costs half as much as one that is plainly not there."""
    missing = np.where(view.visible, 1 - view.tile, 0.5)
    return -_MISSING_TILE_COST * float(missing[played].sum())
