"""Settling a question about a few cards, with no game. A game may add a kind of `Check`."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar

import msgspec

from referee.core.cards import (
    ALL_RANKS,
    UNKNOWN,
    Card,
    Pack,
    Ranks,
    are_ranks,
    card_words,
    cards_of,
)
from scorekeeper.errors import Refused


@dataclass(frozen=True)
class Finding:
    good: bool | None  # None if it cannot be told from these cards
    title: str
    reason: str
    doubt: str = ""


class Check(msgspec.Struct, frozen=True, tag_field="kind"):
    """Its other fields are the `check_options` of its game's `page.html`."""

    label: ClassVar[str]  # of its button
    advice: ClassVar[str]  # on how to lay the cards for the camera
    picking: ClassVar[str]  # the question, when they are tapped in
    # The words over the first card, the others, and the last. With none, the order is no matter.
    roles: ClassVar[tuple[str, ...]] = ()
    pack: ClassVar[Pack] = "standard"
    cards: tuple[Card, ...]  # from the bottom up
    ranks: Ranks = ALL_RANKS  # of the deck that they are from

    def finding(self) -> Finding:
        known = Counter(card for card in self.cards if card != UNKNOWN)
        if not are_ranks(self.ranks):
            raise Refused("No deck has those ranks.")
        pack = cards_of(self.pack, self.ranks)
        if known.keys() - pack.keys():
            raise Refused("There is no such card in this deck.")
        found = self._finding()
        for card in known - pack:
            words = card_words(card).capitalize()
            doubt = f"{words} is here {known[card]} times, which takes more than one deck."
            return replace(found, doubt=f"{doubt} Is it read right?")
        return found

    def _finding(self) -> Finding:
        raise NotImplementedError


UNREAD = Finding(None, "Cannot tell yet", "Tap each question mark, and say which card it is.")
