"""Sets and runs of playing cards, with a wild rank. The order that the cards lie in is ignored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal, TypeAlias

from referee.core.cards import (
    ACE,
    ALL_RANKS,
    SUITS,
    Card,
    Ranks,
    is_read,
    rank,
    rank_words,
    rung,
    rungs_either_way,
    suit,
)

Meld: TypeAlias = tuple[Card, ...]

SHORTEST = 3


@dataclass(frozen=True)
class MeldRuling:
    """Whether cards are a meld. An unread one counts as whatever would make them so."""

    kind: Literal["set", "run"] | None  # None if it is no meld
    words: str  # a whole sentence

    @property
    def good(self) -> bool:
        return self.kind is not None


def judge_meld(
    cards: Sequence[Card], wild: int | None = None, ranks: Ranks = ALL_RANKS
) -> MeldRuling:
    """Rule on one meld. `wild` is the wild rank, from 1 for aces to 13 for kings.

    A run passes over any rank that is not among the pack's `ranks`.
    """
    naturals = _naturals(cards, wild)
    wilds = sum(map(is_read, cards)) - len(naturals)
    helped = f", with {wilds} wild {'card' if wilds == 1 else 'cards'}." if wilds else "."
    if len(cards) < SHORTEST:
        return MeldRuling(None, "A meld needs three cards or more.")
    if wilds == len(cards):
        return MeldRuling(None, "A meld needs one card that is not wild.")
    if not naturals:
        return MeldRuling("set", "Too few of these cards were read to tell.")
    if len(set(map(rank, naturals))) == 1:
        return MeldRuling("set", f"A set of {rank_words(rank(naturals[0]))}s{helped}")
    if len(set(map(suit, naturals))) > 1:
        return MeldRuling(None, "These are neither all of one rank nor all of one suit.")
    if len(set(naturals)) < len(naturals) or len(cards) > len(ranks):
        return MeldRuling(None, "A run holds each rank only once.")
    if _fits_a_run(naturals, len(cards), ranks):
        return MeldRuling("run", f"A run of {len(cards)} {SUITS[suit(naturals[0])]}{helped}")
    if _fits_round_the_corner(naturals, len(cards), ranks):
        corner = " to ".join(map(rank_words, (ranks[-1], *ranks[:2])))
        return MeldRuling(None, f"An ace is high or low: a run cannot pass from {corner}.")
    return MeldRuling(None, "These are of one suit, but the run has a gap.")


def split_into_melds(
    cards: Sequence[Card], wild: int | None = None, ranks: Ranks = ALL_RANKS
) -> tuple[Meld, ...] | None:
    """Return one way to put every card in a meld, or None if there is none."""
    naturals = tuple(sorted(_naturals(cards, wild), key=rank))
    spares = tuple(card for card in cards if card not in naturals)

    @cache
    def split(left: Meld, spare: Meld) -> tuple[Meld, ...] | None:
        if not left:
            return () if not spare else (spare,) if judge_meld(spare, wild, ranks).good else None
        for core in _cores(left):
            for used in range(len(spare) + 1):
                meld = _in_order(core, len(core) + used, ranks) + spare[:used]
                if judge_meld(meld, wild, ranks).good:
                    others = split(_without(left, core), spare[used:])
                    if others is not None:
                        return (meld, *others)
        return None

    return split(naturals, spares)


def _naturals(cards: Iterable[Card], wild: int | None) -> list[Card]:
    return [card for card in cards if is_read(card) and rank(card) != wild]


def _fits_a_run(naturals: Sequence[Card], length: int, ranks: Ranks) -> bool:
    ways = rungs_either_way([rank(card) for card in naturals], ranks)
    return any(max(rungs) - min(rungs) < length for rungs in ways)


def _fits_round_the_corner(naturals: Sequence[Card], length: int, ranks: Ranks) -> bool:
    rungs = [rung(rank(card), ranks) for card in naturals]
    return any(all((other - first) % len(ranks) < length for other in rungs) for first in rungs)


def _cores(naturals: Meld) -> Iterator[Meld]:
    """Yield the natural cards that could share a meld with the first, largest choice first."""
    first, others = naturals[0], naturals[1:]
    for alike in (suit, rank):
        partners = [card for card in others if alike(card) == alike(first)]
        for count in range(len(partners), 0, -1):
            yield from ((first, *chosen) for chosen in combinations(partners, count))
    yield (first,)


def _in_order(core: Meld, length: int, ranks: Ranks) -> Meld:
    """Return cards that are sorted by rank, with an ace moved last if it can only be high."""
    is_high = rank(core[0]) == ACE and rung(rank(core[-1]), ranks) > length
    return (*core[1:], core[0]) if is_high else core


def _without(cards: Meld, taken: Meld) -> Meld:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
