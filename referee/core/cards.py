"""Cards go by their names, such as `10H` and `red-draw2`, here and in saved games."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, TypeAlias

Card: TypeAlias = str
Pack: TypeAlias = Literal["standard", "uno"]

UNKNOWN: Card = "?"  # face up, but unread. It is never the cause of a foul.

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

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


def rank_words(number: int) -> str:
    return _RANK_WORDS.get(number, str(number))


def card_words(card: Card) -> str:
    """Return a card's name for use in a sentence: "the queen of hearts", "a red 7"."""
    if card == UNKNOWN:
        return "an unread card"
    if card in PACKS["standard"]:
        return f"the {rank_words(rank(card))} of {SUITS[suit(card)]}"
    return " ".join(["a", *(_UNO_WORDS.get(word, word) for word in card.split("-"))])
