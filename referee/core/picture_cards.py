"""Pictures, cards, and what it is for two cards to match."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

PictureId: TypeAlias = int
Card: TypeAlias = tuple[PictureId, PictureId]

UNKNOWN: PictureId = -1  # unread, or never taught. It is never the cause of a foul.
UNSEEN: Card = (UNKNOWN, UNKNOWN)


def shared(one: Card, other: Card) -> frozenset[PictureId]:
    return frozenset(one).intersection(other) - {UNKNOWN}


def is_read(*cards: Card) -> bool:
    return all(UNKNOWN not in card for card in cards)


def may_match(one: Card, other: Card) -> bool:
    """Return False only if the cards surely share no picture."""
    return bool(shared(one, other)) or not is_read(one, other)


def turned(card: Card) -> Card:
    return card[1], card[0]


def face(card: Card) -> Card:
    """Return one form of a card, whichever way round it lies."""
    return min(card, turned(card))


def faces(cards: Iterable[Card]) -> Counter[Card]:
    """Count the cards by face, since a deck may hold the same card twice."""
    return Counter(map(face, cards))
