"""Words such as MAT and NO, whose letters also stand upright in a mirror or upside down."""

import math
from collections.abc import Collection, Iterable, Mapping

import numpy as np

from vision.arrays import Array, Picture, Square
from vision.tiles.grid import Orientation
from vision.tiles.inputs import BLANK, Content, crop_tiles
from vision.tiles.models import TileNet
from vision.tiles.survey import Survey

# Each way of reversing a board's rows or columns, and the letters that look the same after it.
_UNCHANGED_BY = {
    Orientation(0, mirrored=True): {*"AHIMOTUVWXY", BLANK},
    Orientation(2, mirrored=True): {*"BCDEHIKOX", BLANK},
    Orientation(2): {*"HINOSXZ", BLANK},
}
_TELLING = 4.5  # a tile's lead in log odds, of at most 7; a symmetrical one has about 2 at most
_OUTVOTED = 4  # tiles against the present view for each one that is for it
_MOST_ASKED = 21  # tiles: three racks


def possible_flips(letters: Iterable[str]) -> list[Orientation]:
    """Return the flips of the view that these letters cannot rule out by their shapes."""
    used = set(letters)
    return [flip for flip, unchanged in _UNCHANGED_BY.items() if used <= unchanged]


def moved_by(flip: Orientation, tiles: Mapping[Square, str]) -> set[Square]:
    """Return the squares whose letter would differ if the crossword were flipped where it lies."""
    if not tiles:
        return set()
    low, high = np.min(list(tiles), axis=0), np.max(list(tiles), axis=0)
    shape = tuple((high - low + 1).tolist())
    return {s for s in tiles if tiles.get(flip.square(s, low.tolist(), shape)) != tiles[s]}


def pooled(
    votes: Mapping[Orientation, float], flips: Collection[Orientation]
) -> dict[Orientation, float]:
    """Return the votes with each orientation given the best of those that a flip leads to."""
    return {way: max(votes[w] for w in (way, *map(way.then, flips))) for way in votes}


def weigh_flips(
    picture: Picture, view: Survey, flips: Collection[Orientation], net: TileNet
) -> tuple[Orientation | None, list[Orientation]]:
    """Return the flip that the tiles show the view to need, if any, and those still open."""
    lettered = np.argwhere(view.content[..., Content.LETTER] > 0.5)
    if not flips or not len(lettered):
        return None, []
    at = tuple(lettered[:: math.ceil(len(lettered) / _MOST_ASKED)].T)
    crops = crop_tiles(picture, view.tops[at], view.grid.axes[at])
    upright = upright_odds(net, crops)
    leads = {flip: upright - upright_odds(net, flip.apply(crops, (1, 2))) for flip in flips}
    keep = {flip: int((lead > _TELLING).sum()) for flip, lead in leads.items()}
    turn = {flip: int((lead < -_TELLING).sum()) for flip, lead in leads.items()}
    needed = (flip for flip in flips if turn[flip] > _OUTVOTED * keep[flip])
    return max(needed, key=turn.__getitem__, default=None), [f for f in flips if not keep[f]]


def upright_odds(net: TileNet, crops: Array) -> Array:
    """Return the log odds that each crop stands upright, bounded so that no one tile decides."""
    return np.clip(net(crops)[:, -1], -4, 3)
