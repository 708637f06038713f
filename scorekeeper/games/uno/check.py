"""Settling one Uno play, with no game."""

from typing import Literal

from referee.core.cards import WILDS, is_read
from referee.core.shedding import Force
from referee.games.uno.plays import face, rule_on
from scorekeeper.cards.indexed.checking import UNREAD, Check, Finding


class UnoCheck(Check, frozen=True, tag="uno"):
    label, picking = "Uno play", "The pile's top card, then what was played on it"
    advice = (
        "Lay the play on the pile's top card, or to its right. If a pair was played last, make the"
        " first card what the pile is worth."
    )
    roles, pack = ("The pile", "Played"), "uno"
    colour: Literal["red", "yellow", "green", "blue"] | None = None  # called for by a wild on top

    def _finding(self) -> Finding:
        if len(self.cards) not in (2, 3):
            title = "Show the play" if len(self.cards) < 2 else "Too many cards"
            return Finding(None, title, "The pile's top card comes first, then one card or a pair.")
        if not is_read(*self.cards):
            return UNREAD
        top, played = self.cards[0], self.cards[1:]
        colour, value = face(top)
        ruling = rule_on(played, Force(0, colour or self.colour, value))
        if ruling.broken:
            return Finding(False, "Not allowed", ruling.reason)
        if top in WILDS and self.colour is None and played[0] not in WILDS:
            return Finding(None, "Cannot tell yet", "Say which colour the wild called for.")
        proviso = " It is fair only from a hand with none of the pile's colour."
        reason = ruling.reason + (proviso if played == ("wild-draw4",) else "")
        return Finding(True, "A good pair" if len(played) == 2 else "A good play", reason)
