"""Finding cards that have been laid out in known rows, from any side of the table."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards import inputs
from vision.cards.taught import finding
from vision.cards.taught.finding import Box, Outline
from vision.cards.taught.models import CardModels
from vision.tiles.grid import Grid, Orientation
from vision.tiles.lattice import largest_lattice

_MOST_MISSED = 0.4  # of the cards, by the finder
_SAME_SIZE = 0.35  # the logarithm of a ratio of areas
_IN_PLACE = 0.25  # card lengths


def cards_in_rows(
    photo: Picture, lengths: Sequence[int], models: CardModels
) -> list[Outline | None] | None:
    """Return the cards row by row, each upright, or None if they lie in no such rows.

    The rows begin at the left. A card that is not in its place is None.
    """
    found = [card for card in finding.find_cards(photo, models) if card.on_top]
    found.sort(key=lambda card: -card.sureness)
    lattice = largest_lattice(np.array([card.centre for card in found]), reach=1)
    if lattice is None or len(lattice) < (1 - _MOST_MISSED) * sum(lengths):
        return None
    taken = np.zeros(lattice.shape, bool)
    taken[tuple(lattice.places.T[::-1])] = True
    wanted = np.arange(max(lengths)) < np.array(lengths)[:, None]
    ways = [way for way in map(Orientation, range(4)) if _fits(way.apply(taken), wanted)]
    if len(ways) != 1:
        return None
    grid = lattice.grid().oriented(ways[0])
    laid = [card for card in found if (lattice.points == card.centre).all(axis=1).any()]
    return [_card_at(photo, grid, (row, col), laid, models) for row, col in np.argwhere(wanted)]


def _fits(taken: Array, wanted: Array) -> bool:
    return taken.shape == wanted.shape and not (taken & ~wanted).any()


def _card_at(
    photo: Picture, grid: Grid, cell: tuple[int, int], laid: Sequence[Outline], models: CardModels
) -> Outline | None:
    middle, down = grid.centres[cell], grid.axes[cell][1]
    near = sorted(laid, key=lambda card: float(np.linalg.norm(card.centre - middle)))[:5]
    usual = np.median([_upright(card, down).corners - card.centre for card in near], axis=0)

    def belongs(card: Outline) -> bool:
        growth = np.log(inputs.area(card.corners) / inputs.area(usual))
        gap = np.hypot(*(card.centre - middle)) / card.length
        return bool(abs(growth) < _SAME_SIZE and gap < _IN_PLACE)

    guess = Box((usual + middle).astype(np.float32), 1, 0, False)
    cards = near[:1] if belongs(near[0]) else finding.outlines(photo, [guess], models)
    return next((_upright(card, down) for card in cards if belongs(card)), None)


def _upright(card: Outline, down: Points) -> Outline:
    turned = (card.turned(quarters) for quarters in range(4))
    return max(turned, key=lambda c: float((c.corners[2:] - c.corners[1::-1]).sum(axis=0) @ down))
