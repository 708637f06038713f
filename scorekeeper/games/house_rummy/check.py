"""Settling one meld, with no game."""

from typing import Annotated

import msgspec

from referee.core.cards import ACE, KING, is_read
from referee.core.melds import SHORTEST, judge_meld
from scorekeeper.cards.indexed.checking import UNREAD, Check, Finding


class MeldCheck(Check, frozen=True, tag="meld"):
    label, picking = "Rummy meld", "Which cards are in the meld?"
    advice = "Lay the meld face up, apart or fanned, so that a corner of each card shows."
    wild: Annotated[int, msgspec.Meta(ge=ACE, le=KING)] | None = None

    def _finding(self) -> Finding:
        ruling = judge_meld(self.cards, self.wild, self.ranks)
        if len(self.cards) < SHORTEST:
            return Finding(None, "Show the meld", ruling.words)
        if not ruling.good:
            return Finding(False, "No meld", ruling.words)
        return Finding(True, "A good meld", ruling.words) if is_read(*self.cards) else UNREAD
