"""Which of the cards in view lie together: a pair, a meld, a series."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from scorekeeper.cards.outlines import gap_between
from scorekeeper.cards.taught.watcher import CardsInView
from vision.cards.taught.reading import SeenCard

_HELD = 0.3  # of a card, under fingers or out of the picture


def laid_face_up(look: CardsInView) -> list[SeenCard]:
    """Return the face-up cards, overlapped ones too, but none that somebody is holding."""
    return [card for card in look.cards if card.face_up and card.hidden.mean() < _HELD]


def gap(one: SeenCard, other: SeenCard) -> float:
    """Return the card lengths between their nearest edges, or 0 if they touch."""
    return 2 * gap_between(one.corners, other.corners) / (one.length + other.length)


def grouped(
    cards: Iterable[SeenCard], together: Callable[[SeenCard, SeenCard], bool]
) -> list[list[SeenCard]]:
    """Return the cards in groups, each in the order that it lies. One neighbour joins a card."""
    groups: list[list[SeenCard]] = []
    for card in cards:
        joined = [group for group in groups if any(together(card, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(other for group in joined for other in group), card])
    return [_in_line(group) for group in groups]


def uppermost(cards: Sequence[SeenCard]) -> SeenCard:
    return min(cards, key=lambda card: float(card.under.mean()))


def _in_line(cards: list[SeenCard]) -> list[SeenCard]:
    """Return the cards from the left, or in a column from the top."""
    axis = int(np.ptp([card.centre for card in cards], axis=0).argmax())
    return sorted(cards, key=lambda card: float(card.centre[axis]))
