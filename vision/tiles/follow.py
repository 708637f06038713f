"""Reading one board again and again, with every square keeping its row and column."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from vision.arrays import Array, Picture, Shape, Square
from vision.tiles.centring import is_off_centre
from vision.tiles.cloth import has_bonus_squares, may_be_cloth
from vision.tiles.cover import with_rims_hidden
from vision.tiles.glances import alike, glances
from vision.tiles.grid import ORIENTATIONS, Grid, Orientation
from vision.tiles.likeness import by_bare_squares, by_played_letters
from vision.tiles.locate import Search, survey_again, survey_by_hand
from vision.tiles.matching import Pattern
from vision.tiles.models import Models
from vision.tiles.reading import (
    Reading,
    first_sight_bias,
    read_squares,
    upright_votes,
    with_flips_weighed,
)
from vision.tiles.recall import Recall
from vision.tiles.slant import survey_board
from vision.tiles.survey import Survey
from vision.tiles.symmetry import pooled, possible_flips

_MISSING_TILE_COST = 3.0  # in log odds, like the letters' votes
_CLEAR_LEAD = 4 * _MISSING_TILE_COST
_SLIP = 2  # squares by which a board's edge may have been misjudged
_SLIP_COST = 4 * _MISSING_TILE_COST
_UNMOVED = 0.3  # the share of squares that still look the same; after a bump hardly any do
_MOSTLY_CLEAR = 0.15  # the share of squares hidden


class _Fitted:
    """A grid, and how its squares looked when it was found."""

    def __init__(self, picture: Picture, found: Survey) -> None:
        self.grid, self.hidden = found.grid, int(found.hidden.sum())
        self._looks = glances(picture, self.grid, self.grid.centres)
        self._size = picture.shape
        self.has_bonus_squares = has_bonus_squares(picture, found)

    def holds_for(self, picture: Picture) -> bool:
        """Return whether the board lies where it did. Each half must, or it may have turned."""
        if picture.shape != self._size:  # It may show more of the board.
            return False
        same = alike(glances(picture, self.grid, self.grid.centres), self._looks)
        halves = (half for axis in (0, 1) for half in np.array_split(same, 2, axis))
        return all(half.mean() > _UNMOVED for half in halves)


class Follower:
    """The tiles already played anchor the view, however the board or the camera has turned."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._fitted: _Fitted | None = None
        self._last: Recall | None = None
        self._before_turn: Recall | None = None  # the last look before the open turn began
        self._played: frozenset[Square] = frozenset()

    def read(
        self,
        picture: Picture,
        shape: Shape,
        played: Collection[Square],
        by_hand: Grid | None = None,
        known: Mapping[Square, str] | None = None,
        origin: Square = (0, 0),
    ) -> Reading | None:
        """Return the board in the game's rows and columns, or None if none is found.

        `shape` is looked for once tiles have been played. `by_hand` replaces the search.
        `known` has the letters of those played tiles that are beyond doubt, and `origin` is
        the board's top left square. A board that turns out larger is read whole, about them.
        If `played` maps squares to letters, the reading says when they prove to run backwards.
        """
        top, left = origin
        letters = played if isinstance(played, Mapping) else {}
        letters = {(row - top, col - left): letter for (row, col), letter in letters.items()}
        played = [(row - top, col - left) for row, col in played]
        known = {(row - top, col - left): letter for (row, col), letter in (known or {}).items()}
        if by_hand:
            found: Survey | None = survey_by_hand(picture, by_hand, self._models)
        else:
            found = self._find(picture, shape, played)
        if found is None:
            return None
        flips = possible_flips(known.values()) if letters or not played else []
        upright = self._upright(picture, found, shape, played, flips if letters else [])
        if letters and flips and upright.grid.shape == shape:
            upright = self._as_played(picture, upright, letters, flips)
        now = self._read_changes(picture, upright, played)
        reading = now.reading
        if self._before_turn and self._before_turn.reading.shape == reading.shape == shape:
            reading = by_bare_squares(picture, now, self._before_turn)
        if known and reading.shape == shape:
            reading = by_played_letters(picture, reading, known)
        elif known:
            best = Pattern(known, {}, reading.alphabet).matches(reading)[0]
            if best.evidence >= best.needed:
                top, left = top + best.origin[0], left + best.origin[1]
        reading = with_flips_weighed(picture, reading, flips, self._models.letters)
        if reading.needs_flip:
            self._last = self._before_turn = None
        in_doubt = not (played or by_hand) and may_be_cloth(picture, found)
        is_shifted = not (played or by_hand) and is_off_centre(picture, found)
        reading = replace(reading, may_be_cloth=in_doubt, may_be_shifted=is_shifted)
        return replace(with_rims_hidden(reading), origin=(top, left))

    def _find(self, picture: Picture, shape: Shape, played: Collection[Square]) -> Survey | None:
        """Return the board, on the same grid while it lies still: that fits best with few tiles."""
        fitted = self._fitted
        # A plain grid may be a cloth, on which the board has since been put down.
        if fitted and (played or fitted.has_bonus_squares) and fitted.holds_for(picture):
            proven = bool(played) and sorted(fitted.grid.shape) == sorted(shape)
            found = survey_again(picture, fitted.grid, self._models, proven)
            if found and (proven or not played) and found.hidden.sum() >= fitted.hidden / 2:
                return found
        found = Search(picture, self._models).board(shape if played else None)
        if found and not (fitted and found.hidden.mean() > _MOSTLY_CLEAR):
            self._fitted = _Fitted(picture, found)
        return found

    def _read_changes(
        self, picture: Picture, upright: Survey, played: Collection[Square]
    ) -> Recall:
        last, net = self._last, self._models.letters
        if frozenset(played) != self._played:
            # Without played tiles, the next look may turn the board another way up.
            self._played, self._before_turn = frozenset(played), last if played else None
        if last and last.reading.shape == upright.grid.shape:
            self._last = last.reread(picture, upright, net)
        else:
            self._last = Recall.of(picture, read_squares(picture, upright, net))
        return self._last

    def _upright(
        self,
        picture: Picture,
        found: Survey,
        shape: Shape,
        played: Collection[Square],
        flips: Collection[Orientation],
    ) -> Survey:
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
            votes = pooled(upright_votes(picture, found, self._models.letters), flips)
            fits = {
                way: fit + votes[way] + self._bias(views[way].grid, way)
                for way, fit in fits.items()
            }
        return views[max(fits, key=lambda way: fits[way])]

    def _as_played(
        self,
        picture: Picture,
        view: Survey,
        letters: Mapping[Square, str],
        flips: Collection[Orientation],
    ) -> Survey:
        """Return the view or a flip of it: the one that shows most letters where they were played.

        New tiles only break a tie, since to follow them would leave the old words backwards.
        """
        net = self._models.letters
        votes = upright_votes(picture, view, net)

        def merit(flip: Orientation) -> tuple[int, float]:
            tiles = read_squares(picture, flipped := view.oriented(flip), net).tiles
            found = len(tiles.keys() & letters.keys()) + len(tiles.items() & letters.items())
            is_mirrored = bool(np.linalg.det(flipped.grid.axes).mean() < 0)
            return found, votes[flip] + self._bias(flipped.grid, Orientation(0, is_mirrored))

        return view.oriented(max((Orientation(), *flips), key=merit))

    def _allow_for_slips(
        self,
        picture: Picture,
        found: Survey,
        played: tuple[Array, ...],
        views: dict[Orientation, Survey],
        fits: dict[Orientation, float],
    ) -> None:
        wider = survey_board(picture, found.grid.padded(_SLIP), self._models.squares)
        shifts = range(2 * _SLIP + 1)
        for way, top, left in product(list(views), shifts, shifts):
            view = wider.oriented(way).window(top, left, views[way].grid.shape)
            if (fit := _fit(view, played) - _SLIP_COST) > fits[way]:
                views[way], fits[way] = view, fit

    def _bias(self, grid: Grid, way: Orientation) -> float:
        """Return log odds that favour the way the board lay before, to break a tie."""
        if self._last is None:
            return first_sight_bias(grid, way)
        now, before = (g.axes.mean(axis=(0, 1)) / g.pitch for g in (grid, self._last.reading.grid))
        flipped = bool(np.linalg.det(now) * np.linalg.det(before) < 0)
        return first_sight_bias(grid, way) + 0.4 * float((now * before).sum()) - 1.0 * flipped


def _fit(view: Survey, played: tuple[Array, ...]) -> float:
    """Return the log odds, at most 0, that the played squares hold tiles in this view.

    A played tile that is out of sight costs half as much as one that is plainly not there.
    """
    missing = np.where(view.visible, 1 - view.tile, 0.5)
    return -_MISSING_TILE_COST * float(missing[played].sum())
