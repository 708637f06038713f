"""Settling one slap, with no game."""

from referee.games.rat_slap.slaps import USUAL, PatternName, rule_on_slap
from scorekeeper.cards.indexed.checking import UNREAD, Check, Finding


class SlapCheck(Check, frozen=True, tag="slap"):
    label, picking = "Rat Slap pile", "The pile's cards, from the bottom up"
    advice = "Fan the pile out, or lay its cards in a row with the top one on the right."
    roles = "First", "", "Top"
    patterns: tuple[PatternName, ...] = USUAL

    def _finding(self) -> Finding:
        if len(self.cards) < 2:
            return Finding(None, "Show the pile", "A slap takes two cards or more.")
        ruling = rule_on_slap(self.cards, self.patterns, self.ranks)
        if ruling.good is None:
            return UNREAD
        return Finding(ruling.good, "Good slap" if ruling.good else "No slap", ruling.reason)
