"""Settling a question about a few cards, with no game. A game may add a kind of `Check`."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

import msgspec

from referee.core.cards import ACE, KING, PACKS, UNKNOWN, Card, Pack, card_words, is_read
from referee.core.melds import SHORTEST, judge_meld
from scorekeeper.errors import Refused


@dataclass(frozen=True)
class Finding:
    good: bool | None  # None if it cannot be told from these cards
    title: str
    reason: str
    doubt: str = ""


class Check(msgspec.Struct, frozen=True, tag_field="kind"):
    pack: ClassVar[Pack] = "standard"
    cards: tuple[Card, ...]  # from the bottom up

    def finding(self) -> Finding:
        known = Counter(card for card in self.cards if card != UNKNOWN)
        if known.keys() - PACKS[self.pack].keys():
            raise Refused("There is no such card in this game.")
        found = self._finding()
        for card in known - PACKS[self.pack]:
            words = card_words(card).capitalize()
            doubt = f"{words} is here {known[card]} times, which takes more than one deck."
            return replace(found, doubt=f"{doubt} Is it read right?")
        return found

    def _finding(self) -> Finding:
        raise NotImplementedError


UNREAD = Finding(None, "Cannot tell yet", "Tap each question mark, and say which card it is.")


class MeldCheck(Check, frozen=True, tag="meld"):
    wild: Annotated[int, msgspec.Meta(ge=ACE, le=KING)] | None = None

    def _finding(self) -> Finding:
        ruling = judge_meld(self.cards, self.wild)
        if len(self.cards) < SHORTEST:
            return Finding(None, "Show the meld", ruling.words)
        if not ruling.good:
            return Finding(False, "No meld", ruling.words)
        return Finding(True, "A good meld", ruling.words) if is_read(*self.cards) else UNREAD
