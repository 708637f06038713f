"""The patterns on a pile that may be slapped."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

from referee.core.cards import (
    ALL_RANKS,
    JACK,
    KING,
    QUEEN,
    Card,
    Ranks,
    is_read,
    rank,
    rungs_either_way,
)

PatternName: TypeAlias = Literal["double", "sandwich", "first-card", "marriage", "tens", "run"]

USUAL: tuple[PatternName, ...] = ("double", "sandwich", "first-card")


@dataclass(frozen=True)
class Pattern:
    name: PatternName
    words: str
    places: tuple[int, ...]  # in the pile, from its bottom or back from its top
    holds: Callable[[Sequence[int], Ranks], bool]  # given the ranks there, and the pack's

    def cards(self, pile: Sequence[Card]) -> tuple[Card, ...]:
        """Return the cards at its places, or none if the pile is too small."""
        needed = max(len(self.places), -min(self.places))
        return tuple(pile[place] for place in self.places) if len(pile) >= needed else ()


def _alike(ranks: Sequence[int], pack: Ranks) -> bool:
    return len(set(ranks)) == 1


def _in_a_row(ranks: Sequence[int], pack: Ranks) -> bool:
    """Return whether the ranks run up or down. An ace is high or low, but never both."""
    ways = rungs_either_way(ranks, pack)
    return any({b - a for a, b in pairwise(way)} in ({1}, {-1}) for way in ways)


PATTERNS = (
    Pattern("double", "a double", (-2, -1), _alike),
    Pattern("sandwich", "a sandwich", (-3, -1), _alike),
    Pattern("first-card", "a match for the first card", (0, -1), _alike),
    Pattern("marriage", "a king and a queen", (-2, -1), lambda r, _: set(r) == {QUEEN, KING}),
    Pattern("tens", "two that make ten", (-2, -1), lambda r, _: max(r) < JACK and sum(r) == 10),
    Pattern("run", "four in a row", (-4, -3, -2, -1), _in_a_row),
)


@dataclass(frozen=True)
class SlapRuling:
    good: bool | None  # None if it hangs on an unread card
    reason: str  # a sentence
    cards: tuple[Card, ...] = ()  # those that decide it


def rule_on_slap(
    pile: Sequence[Card], allowed: Collection[PatternName] = USUAL, ranks: Ranks = ALL_RANKS
) -> SlapRuling:
    """Rule on a slap of this pile, which is given from the bottom up."""
    if pattern := _found(pile, allowed, ranks):
        return SlapRuling(True, f"That is {pattern.words}.", pattern.cards(pile))
    if any(one.name in allowed and not is_read(*one.cards(pile)) for one in PATTERNS):
        return SlapRuling(None, "It depends on a card that could not be read.", tuple(pile[-3:]))
    if pattern := _found(pile[:-1], allowed, ranks):
        reason = f"Too late: there was {pattern.words}, but the next card had fallen."
        return SlapRuling(False, reason, (*pattern.cards(pile[:-1]), pile[-1]))
    return SlapRuling(False, "There is nothing to slap.", tuple(pile[-3:]))


def _found(pile: Sequence[Card], allowed: Collection[PatternName], ranks: Ranks) -> Pattern | None:
    for pattern in PATTERNS:
        cards = pattern.cards(pile) if pattern.name in allowed else ()
        if cards and is_read(*cards) and pattern.holds([rank(card) for card in cards], ranks):
            return pattern
    return None
