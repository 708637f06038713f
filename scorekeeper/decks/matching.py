"""Settling whether two cards match, with no game running."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.cards.taught.reading import SeenCard


@dataclass(frozen=True)
class MatchRuling:
    match: bool | None  # None: cannot tell
    cards: tuple[SeenCard, ...]  # the top cards ruled on
    shared: tuple[int, ...] = ()
    doubt: str | None = None  # why it cannot tell


def settle(seen: Sequence[SeenCard]) -> MatchRuling:
    """Say whether two cards, or the tops of two piles, match. An unknown picture never does."""
    cards = tuple(card for card in seen if card.face_up and card.on_top)
    # A coaster or a card's back may lie nearby.
    known = tuple(card for card in cards if set(card.pictures) != {None})
    if len(known) == 2:
        cards = known
    if len(cards) != 2:
        count = f"{len(cards)} face-up card{' is' if len(cards) == 1 else 's are'}"
        return MatchRuling(None, cards, doubt=f"{count} in view: show two, apart.")
    first, second = cards
    if shared := tuple(id for id in first.pictures if id is not None and id in second.pictures):
        return MatchRuling(True, cards, shared)
    unnamed = [half for card in cards for half in card.halves if half.picture is None]
    if not all(half.legible for half in unnamed):
        return MatchRuling(None, cards, doubt="A picture is covered: show both cards whole.")
    if unnamed:
        return MatchRuling(None, cards, doubt="A picture is unknown: teach it, or check the deck.")
    return MatchRuling(False, cards)
