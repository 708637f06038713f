"""What a house game shows one viewer. One script draws it, for every one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import msgspec

from referee.core.cards import Card
from referee.core.game import Seat

# A huge button stays in one place at the foot of the screen, for a race.
Weight: TypeAlias = Literal["huge", "primary", "plain", "small"]


class Ask(msgspec.Struct, frozen=True, tag=True, tag_field="ask"):
    """A question whose answer fills in one field of an offer."""

    field: str
    title: str


class AskCard(Ask, frozen=True):
    among: tuple[Card, ...] = ()  # any of the pack, unless some are named


class AskCards(AskCard, frozen=True):
    fewest: int = 1
    most: int = 13
    chosen: tuple[Card, ...] = ()  # to begin with


class Option(msgspec.Struct, frozen=True):
    label: str
    value: object
    seat: Seat | None = None  # gives it the player's colour
    colour: str | None = None  # or else an Uno colour


class AskChoice(Ask, frozen=True):
    options: tuple[Option, ...]


class AskCounts(Ask, frozen=True):
    """Several numbers at once, which go in the field as a list."""

    counts: tuple[tuple[str, int], ...]  # a label and a first value for each


class AskText(Ask, frozen=True):
    longest: int


WHICH_CARD = AskCard("card", "Which card?")


def ask_counts(field: str, title: str, labels: Iterable[str], counts: Iterable[int]) -> AskCounts:
    return AskCounts(field, title, tuple(zip(labels, counts, strict=True)))


def ask_seat(
    field: str, title: str, players: Sequence[str], seats: Iterable[Seat] | None = None
) -> AskChoice:
    among = range(len(players)) if seats is None else seats
    return AskChoice(field, title, tuple(Option(players[seat], seat, seat) for seat in among))


def ask_number(field: str, title: str, numbers: Iterable[int]) -> AskChoice:
    return AskChoice(field, title, tuple(Option(str(number), number) for number in numbers))


@dataclass(frozen=True)
class Offer:
    """A button. A viewer who may not do the deed is not shown it."""

    label: str
    deed: object  # one of the game's actions, or a `Command`; `asks` then replace some fields
    asks: tuple[Ask, ...] = ()
    weight: Weight = "plain"
    seat: Seat | None = None  # gives it the player's colour
    colour: str | None = None  # or else an Uno colour
    pressed: bool = False
    enabled: bool = True  # one that is not keeps its place, so that no other slides under a finger
    confirm: str = ""  # a question to ask first, of a move that ends the game


@dataclass(frozen=True)
class Group:
    """A pile, a meld or a stack."""

    label: str
    cards: tuple[Card, ...] = ()  # from the bottom up
    note: str = ""
    seat: Seat | None = None
    face_down: int = 0  # drawn as one back, with the number
    fanned: bool = False  # each card covers all of the one before but its index
    marked: tuple[int, ...] = ()  # places in `cards`, ringed as right
    faulty: tuple[int, ...] = ()  # ringed as wrong
    colour: str | None = None  # the Uno colour in force
    offers: tuple[Offer, ...] = ()  # buttons beneath it


@dataclass(frozen=True)
class Panel:
    title: str
    lines: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    groups: tuple[Group, ...] = ()
    tone: Literal["good", "bad", "night"] | None = None
    seat: Seat | None = None  # gives it the player's colour
    small_print: tuple[str, ...] = ()  # listed under the buttons, except in `Scene.now`


@dataclass(frozen=True)
class Scene:
    now: Panel  # what the referee has to say, and what can be done
    table: tuple[Group, ...] = ()
    secret: Panel | None = None  # for this seat's eyes only; its phone can cover it
    questions: tuple[Panel, ...] = ()  # what the referee needs to be told; play may go on
    repairs: tuple[Offer, ...] = ()  # for when the game and the table differ
    repairs_for: str = "The table looks different"
    notes: Mapping[Seat, str] = field(default_factory=dict)  # under the players' names
    cover: str = ""  # unless it is empty, the secret is covered each time that this changes
