"""What a look means for a game with one pile in the middle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.house.cards import UNKNOWN, Card
from scorekeeper.card_games.close_up import card_length
from vision.faces.seen import Face, Look

_ON_THE_PILE = 1.0  # card lengths from one of its cards
_AT_ONCE = 2  # More cards than this, far from any pile, are somebody's hand.


@dataclass(frozen=True)
class PileChange:
    landed: tuple[Face, ...] = ()  # the lowest first
    showing: tuple[Face, ...] = ()  # all of the pile's that show, the new ones too
    lifted: bool = False  # its top card has been taken back, and the one beneath shows
    swept: bool = False  # none of its old cards is left; any that landed begin a new pile


def is_near(face: Face, others: Sequence[Face], lengths: float = _ON_THE_PILE) -> bool:
    reach = lengths * card_length(face.outline)
    return any(np.linalg.norm(face.centre - other.centre) <= reach for other in others)


def pile_change(look: Look, pile: Sequence[Card]) -> PileChange:
    """`pile` is as the game has it, from the bottom up. Cards that land elsewhere are ignored."""

    def belongs(face: Face) -> bool:
        return face.guess in pile or (UNKNOWN in pile and not face.sure)

    old = [face for face in look.faces if face not in look.landed and belongs(face)]
    gone = [face for face in look.gone if belongs(face)]
    # The camera may have moved between photos, so where a card lay then says nothing.
    anchors = old + gone if look.time is not None else old
    landed: list[Face] = []
    for face in look.landed:
        if is_near(face, anchors + landed) if anchors or landed else len(look.landed) <= _AT_ONCE:
            landed.append(face)
    if not anchors and not landed and look.landed:
        landed = _heaped(look.landed)
    showing = (*old, *landed)
    if len(pile) > 1 and _is_uncovered(pile, showing, landed, gone):
        return PileChange((), showing, lifted=True)
    # One card may hide a neat pile altogether, so only bare table proves that it has gone.
    swept = bool(gone) and not old and not any(is_near(face, gone) for face in landed)
    return PileChange(tuple(landed), showing, swept=swept)


def _heaped(faces: Sequence[Face]) -> list[Face]:
    """The top card alone, of a pile that was there before the camera looked."""
    tops = [face for face in faces if face.whole]
    covers_some = len(tops) == 1 and is_near(tops[0], [f for f in faces if not f.whole])
    return tops if covers_some else []


def _is_uncovered(
    pile: Sequence[Card], showing: Sequence[Face], landed: Sequence[Face], gone: Sequence[Face]
) -> bool:
    top_left = any(face.guess == pile[-1] or not face.sure for face in gone)
    beneath_shows = any(face.guess == pile[-2] and face.whole for face in showing)
    return top_left and beneath_shows and all(face.guess in pile[:-1] for face in landed)
