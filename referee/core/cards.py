"""Cards go by their names, such as `10H` and `red-draw2`, here and in saved games."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

Card: TypeAlias = str
Pack: TypeAlias = Literal["standard", "uno"]
Ranks: TypeAlias = tuple[int, ...]  # those that a pack has in each suit, rising from 1 for aces

UNKNOWN: Card = "?"  # face up, but unread. It is never the cause of a foul.

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
ALL_RANKS: Ranks = tuple(range(ACE, KING + 1))

COLOURS = ("red", "yellow", "green", "blue")
SYMBOLS = (*"0123456789", "skip", "reverse", "draw2")
WILDS = ("wild", "wild-draw4")

PACKS: Mapping[Pack, Counter[Card]] = {
    "standard": Counter(rank + suit for suit in SUITS for rank in RANKS),
    "uno": Counter(
        {f"{colour}-{mark}": 1 if mark == "0" else 2 for colour in COLOURS for mark in SYMBOLS}
        | dict.fromkeys(WILDS, 4)
    ),
}

_RANK_WORDS = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}
_UNO_WORDS = {"draw2": "draw two", "draw4": "draw four"}


def is_read(*cards: Card) -> bool:
    return UNKNOWN not in cards


def rank(card: Card) -> int:
    """Return the rank of a playing card that was read: from 1 for an ace to 13 for a king."""
    return RANKS.index(card[:-1]) + 1


def suit(card: Card) -> str:
    return card[-1]


def are_ranks(numbers: Ranks) -> bool:
    """Return whether these could be a pack's ranks: some of the thirteen, once each, rising."""
    return bool(numbers) and numbers == tuple(one for one in ALL_RANKS if one in numbers)


def rung(number: int, ranks: Ranks) -> int:
    """Return a rank's place in its suit, from 1. In a pack with no 8 to 10, the jack's is 8."""
    return bisect_right(ranks, number)


def rungs_either_way(numbers: Sequence[int], ranks: Ranks) -> tuple[list[int], list[int]]:
    """Return the `rung` of each rank with aces low, and then with aces high."""
    low = [rung(number, ranks) for number in numbers]
    return low, [len(ranks) + 1 if number == ACE else rung(number, ranks) for number in numbers]


def cards_of(pack: Pack, ranks: Ranks) -> Counter[Card]:
    """Return the cards of one pack. Uno cards have no ranks, so they are all there."""
    if pack == "uno":
        return PACKS[pack]
    return Counter(card for card in PACKS[pack] if rank(card) in ranks)


def rank_words(number: int) -> str:
    return _RANK_WORDS.get(number, str(number))


def card_words(card: Card) -> str:
    """Return a card's name for use in a sentence: "the queen of hearts", "a red 7"."""
    if card == UNKNOWN:
        return "an unread card"
    if card in PACKS["standard"]:
        return f"the {rank_words(rank(card))} of {SUITS[suit(card)]}"
    return " ".join(["a", *(_UNO_WORDS.get(word, word) for word in card.split("-"))])
