"""Telling a mirrored camera by which corners the indices are in, and how well they read."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.cards.indexed import inputs
from vision.cards.indexed.cards import Card
from vision.cards.indexed.indices import Index, places_of, read_indices
from vision.cards.indexed.names import Pack
from vision.cards.indexed.search import Sight
from vision.cards.seen import Face
from vision.net import Net

_MIRROR_COST, _SIDE_WEIGHT, _FAR_WORSE = 0.3, 1.0, 4.0  # in log odds
_TRIED = 6  # cards


def mirrored(face: Face, width: int) -> Face:
    outline, index = face.outline[[1, 0, 3, 2]], face.index.copy()  # clockwise again
    for points in outline, index:
        points[:, 0] = width - 1 - points[:, 0]
    return replace(face, outline=outline, index=index, is_mirrored=True)


def _side(card: Card, pack: Pack) -> int:
    """Return 1 if its indices are in left-hand corners, as printed, -1 if not, and 0 if unknown."""
    if pack == "standard":
        sides = {corner.index.right for corner in card.corners}
        return 0 if len(sides) > 1 else -1 if sides.pop() else 1
    if len(card.corners) < 2:  # The namer does not tell an Uno index's side, but its partner does.
        return 0
    across, down, *_ = inputs.fix_between(*places_of(c.index for c in card.corners[:2]))
    return 1 if 0 < across < down else -1  # A mirrored index is often read lying on its side.


def may_be_mirrored(sight: Sight, pack: Pack, namer: Net) -> bool:
    sides = {_side(card, pack) for card in sight.cards if len(card.corners) > 1}
    if not sight.cards or sides == {1}:
        return False
    indices = [card.corners[0].index for card in sight.cards[:_TRIED]]
    return -1 in sides or not _are_one_way(indices, sight.picture, pack, namer)


def _are_one_way(indices: list[Index], picture: Picture, pack: Pack, namer: Net) -> bool:
    """Return whether they read far worse in a mirror, which is quicker to try than a search."""
    spots = np.column_stack([places_of(indices), np.ones(len(indices))])
    spots = spots * (-1, 1, -1, 1, 1) + (picture.shape[1] - 1, 0, 0, 0, 0)
    again = read_indices(cv2.flip(picture, 1), spots, pack, namer)
    lead = float(_log_odds(indices).sum() - _log_odds(again).sum())
    return lead > _FAR_WORSE + len(indices) / 2


def is_more_as_printed(in_mirror: list[Card], cards: list[Card], pack: Pack) -> bool:
    return (
        bool(in_mirror) and _as_printed(in_mirror, pack) >= _as_printed(cards, pack) + _MIRROR_COST
    )


def _as_printed(cards: list[Card], pack: Pack) -> float:
    """Return the mean log odds of an index's name, with a bonus for the usual side.

    A sum would favour a mirror image, in which one card often falls apart into several.
    """
    if not cards:
        return -np.inf
    odds = _log_odds([corner.index for card in cards for corner in card.corners])
    return float(odds.mean() + _SIDE_WEIGHT * np.mean([_side(card, pack) for card in cards]))


def _log_odds(indices: list[Index]) -> Array:
    chances = np.clip([index.belief * index.chance for index in indices], 0.5, 0.995)
    return np.asarray(np.log(chances / (1 - chances)))
