"""The names of the cards of each pack."""

from typing import Literal, TypeAlias

Pack: TypeAlias = Literal["standard", "uno"]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
COLOURS = ("red", "yellow", "green", "blue")
WILDS = ("wild", "wild-draw4")
COLOURED = (*"0123456789", "skip", "reverse", "draw2")

NAMES: dict[Pack, tuple[str, ...]] = {
    "standard": tuple(rank + suit for rank in RANKS for suit in SUITS),
    "uno": (*(f"{colour}-{symbol}" for symbol in COLOURED for colour in COLOURS), *WILDS),
}
JOKER = "joker"  # which is read, though no game has it
READABLE: dict[Pack, tuple[str, ...]] = {**NAMES, "standard": (*NAMES["standard"], JOKER)}


def card_named(text: str, pack: Pack) -> str | None:
    """The card that a person means by `10h` or `Red 7`, if any."""
    wanted = _bare(text)
    return next((name for name in NAMES[pack] if _bare(name) == wanted), None)


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
