"""Telling a mirrored camera by which corners the indices are in, and how well they read."""

from dataclasses import replace

import numpy as np

from vision.cards.indexed import inputs
from vision.cards.indexed.corners import Card
from vision.cards.indexed.names import Pack
from vision.cards.seen import Face

_MIRROR_COST, _SIDE_WEIGHT = 0.3, 1.0  # in log odds


def mirrored(face: Face, width: int) -> Face:
    outline, index = face.outline[[1, 0, 3, 2]], face.index.copy()  # clockwise again
    for points in outline, index:
        points[:, 0] = width - 1 - points[:, 0]
    return replace(face, outline=outline, index=index, is_mirrored=True)


def _side(card: Card, pack: Pack) -> int:
    """Return 1 if its indices are in left-hand corners, as printed, -1 if not, and 0 if unknown."""
    if pack == "standard":
        sides = {corner.index.right for corner in card}
        return 0 if len(sides) > 1 else -1 if sides.pop() else 1
    if len(card) < 2:  # The namer does not tell an Uno index's side, but its partner does.
        return 0
    across, down, *_ = inputs.fix_between(card[0].index.place, card[1].index.place)
    return 1 if 0 < across < down else -1  # A mirrored index is often read lying on its side.


def may_be_mirrored(cards: list[Card], pack: Pack) -> bool:
    sides = [_side(card, pack) for card in cards if len(card) > 1]
    return bool(cards) and not (sides and min(sides) > 0)


def is_more_as_printed(in_mirror: list[Card], cards: list[Card], pack: Pack) -> bool:
    return (
        bool(in_mirror) and _as_printed(in_mirror, pack) >= _as_printed(cards, pack) + _MIRROR_COST
    )


def _as_printed(cards: list[Card], pack: Pack) -> float:
    """Return the mean log odds of an index's name, with a bonus for the usual side.

    A sum would favour a mirror image, in which one card often falls apart into several.
    """
    chances = [c.index.belief * np.exp(c.index.odds.max()) for card in cards for c in card]
    if not chances:
        return -np.inf
    clipped = np.clip(chances, 0.5, 0.995)
    side = np.mean([_side(card, pack) for card in cards])
    return float(np.log(clipped / (1 - clipped)).mean() + _SIDE_WEIGHT * side)
