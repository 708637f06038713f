"""The questions that a button may ask before its deed is done. Each answer fills in one field."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import msgspec

from referee.core.game import Seat

Piece: TypeAlias = str | tuple[int, int]  # a card by its name, or by the ids of its two pictures


class Ask(msgspec.Struct, frozen=True, tag=True, tag_field="ask"):
    field: str
    title: str


class AskCard(Ask, frozen=True):
    among: tuple[Piece, ...] = ()  # any of the pack, unless some are named
    likely: tuple[Piece, ...] = ()  # offered first, whole
    pictures: tuple[int, ...] = ()  # offered before the deck's others


class AskCards(AskCard, frozen=True):
    fewest: int = 1
    most: int = 13
    chosen: tuple[Piece, ...] = ()  # to begin with


class AskPicture(Ask, frozen=True):
    """One picture of the deck, or the unknown one."""

    unknown: str  # what to call that


class AskPicked(Ask, frozen=True):
    """The cards that the player has picked on the table, each as its group's `number` and place.

    A button that asks this is shown only while some are picked, and any other only while none is.
    """

    title: str = ""


class Option(msgspec.Struct, frozen=True):
    label: str
    value: object
    seat: Seat | None = None  # gives it the player's colour
    colour: str | None = None  # or else an Uno colour
    chosen: bool = False  # as things stand


class AskChoice(Ask, frozen=True):
    options: tuple[Option, ...]


class AskSome(AskChoice, frozen=True):
    """Any number of the options, which go in the field as a list."""


class AskNumber(Ask, frozen=True):
    value: int | None = None  # to begin with
    most: int | None = None


class AskCounts(Ask, frozen=True):
    """Several numbers at once, which go in the field as a list."""

    counts: tuple[tuple[str, int], ...]  # a label and a first value for each


class AskText(Ask, frozen=True):
    longest: int
    value: str = ""  # to begin with; if there is one, it may be rubbed out
    advice: str = ""


WHICH_CARD = AskCard("card", "Which card?")


def ask_counts(field: str, title: str, labels: Iterable[str], counts: Iterable[int]) -> AskCounts:
    return AskCounts(field, title, tuple(zip(labels, counts, strict=True)))


def seat_options(
    players: Sequence[str], seats: Iterable[Seat] | None = None, chosen: Iterable[Seat] = ()
) -> tuple[Option, ...]:
    """Return an option for each of these seats, or for every player."""
    among, marked = range(len(players)) if seats is None else seats, set(chosen)
    return tuple(Option(players[seat], seat, seat, chosen=seat in marked) for seat in among)


def ask_seat(
    field: str, title: str, players: Sequence[str], seats: Iterable[Seat] | None = None
) -> AskChoice:
    return AskChoice(field, title, seat_options(players, seats))


def ask_number(field: str, title: str, numbers: Iterable[int]) -> AskChoice:
    return AskChoice(field, title, tuple(Option(str(number), number) for number in numbers))
