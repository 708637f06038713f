"""What a game shows one viewer. One script draws it, for every game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from referee.core.board import Shape, Square
from referee.core.game import Seat
from scorekeeper.session.asks import Ask, Piece

# A huge button stays in one place at the foot of the screen, for a race. A key is one letter.
Weight: TypeAlias = Literal["huge", "primary", "plain", "small", "link", "key"]
Stage: TypeAlias = Literal["laid", "leaving", "lift", "open"]  # of a tile
Tone: TypeAlias = Literal["good", "bad", "night"]


class Viewer(NamedTuple):
    is_host: bool
    seat: Seat | None  # the shared screen has none
    phones: frozenset[Seat] = frozenset()  # the seats that have one

    def acts_for(self, seat: Seat | None) -> bool:
        """Return whether this is the shared screen, or that seat's phone."""
        return self.is_host or (seat is not None and seat == self.seat)


@dataclass(frozen=True)
class Offer:
    """A button. A viewer who may not do the deed is not shown it."""

    label: str
    # A `Command` or one of the game's actions, whose fields `asks` replace; or a `Panel` to open.
    deed: object
    asks: tuple[Ask, ...] = ()
    weight: Weight = "plain"
    seat: Seat | None = None  # gives it the player's colour
    colour: str | None = None  # or else an Uno colour
    pressed: bool | None = None  # None if it is no switch
    enabled: bool = True  # one that is not keeps its place, so that no other slides under a finger
    confirm: str = ""  # a question to ask first, of a move that ends the game
    name: str = ""  # for a screen reader, where the label says too little
    tip: str = ""
    key: str = ""  # keeps the keyboard on it, where its label changes
    repeats: bool = False  # each click of a double click counts
    goes_on: bool = False  # once it is done, the next such button is pressed at once


class Origin(Struct, frozen=True):
    """The move that a card on show came from, so that a tap on the card can correct it."""

    move: int
    place: int  # among the move's cards
    doubts: tuple[str | int, ...] = ()  # the camera's guesses: cards, or pictures


@dataclass(frozen=True)
class Group:
    """A pile, a meld or a stack."""

    label: str
    cards: tuple[Piece, ...] = ()  # from the bottom up
    note: str = ""
    seat: Seat | None = None
    face_down: int = 0  # drawn as one back, with the number
    fanned: bool = False  # each card covers most of the one before
    series: bool = False  # each card covers the lower picture of the one before
    marked: tuple[int, ...] = ()  # places in `cards`, ringed as right
    faulty: tuple[int, ...] = ()  # ringed as wrong
    linked: tuple[int, ...] = ()  # pictures, ringed as matching
    lit: bool = False  # the whole group stands out
    colour: str | None = None  # the Uno colour in force
    offers: tuple[Offer, ...] = ()  # buttons beneath it
    # By place. A card with none is corrected in the latest move that shows it.
    origins: Mapping[int, Origin] = field(default_factory=dict)
    taps: Mapping[int, Offer] = field(default_factory=dict)  # by place, instead of correcting
    back: Offer | None = None  # a tap on the face-down cards
    number: int | None = None  # if it has one, a tap picks a card: see `AskPicked`
    slots: tuple[Offer, ...] = ()  # drawn as an empty place after the cards


@dataclass(frozen=True)
class Row:
    """One thing on a line of its own, with its buttons."""

    text: str = ""
    offers: tuple[Offer, ...] = ()
    seat: Seat | None = None  # the player's name comes first
    word: str = ""  # drawn as tiles
    cards: Group | None = None
    photo: int | None = None  # the entry whose picture to show
    note: str = ""
    remarks: tuple[str, ...] = ()  # in small print beneath
    tone: Literal["bad", "strong"] | None = None


class Film(Struct, frozen=True):
    """A picture that is a sheet of frames, to step through."""

    photo: int
    columns: int
    captions: tuple[str, ...]  # one for each frame


@dataclass(frozen=True)
class Panel:
    title: str  # with none, it is not shown
    lines: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    groups: tuple[Group, ...] = ()
    tone: Tone | None = None
    seat: Seat | None = None  # gives it the player's colour
    small_print: tuple[str, ...] = ()  # listed under the buttons
    rows: tuple[Row, ...] = ()
    badge: Row | None = None  # beside the title
    footer: tuple[Row, ...] = ()  # under the buttons, so that it never moves them
    film: Film | None = None
    stays_open: bool = False  # opened by a button, it follows the game until it is closed


class ShownTile(Struct, frozen=True):
    square: Square
    letter: str
    sure: bool
    stacked: bool
    stage: Stage
    turn: int | None  # the closed one that laid it
    stands_for: str  # the letter of a blank that has been named


class ShownTurn(Struct, frozen=True):
    seat: Seat
    photo: int | None
    scope: tuple[int, ...] | None  # the photo's first row and column, and how many it shows


class ShownBoard(Struct, frozen=True):
    """A board of letter tiles, whose squares a player taps to type or to correct."""

    shape: Shape | None  # None with no printed board
    window: tuple[int, int, int, int]  # the first row and column to draw, and how many
    tiles: tuple[ShownTile, ...]
    turns: dict[int, ShownTurn]
    latest: int | None  # the last turn whose tiles stayed
    starts: tuple[Square, ...]
    doubtful: tuple[Square, ...]
    alphabet: Sequence[str]
    may_lay: bool
    hint: str
    countdown: int | None  # in seconds, if the open turn closes by itself
    premiums: tuple[str, ...]  # as an edition has them, in a game where they count
    values: dict[str, int]  # of the letters, likewise


class Hint(Struct, frozen=True):
    text: str
    groups: tuple[int, ...] = ()  # to light up, by their numbers


@dataclass(frozen=True)
class Diagram:
    """Cards that are only to be looked at. It carries its own pictures, so it needs no deck."""

    groups: tuple[Group, ...]
    faces: tuple[object, ...] = ()


@dataclass(frozen=True)
class Scene:
    now: Panel  # what the referee has to say, and what can be done
    table: tuple[Group, ...] = ()
    secret: Panel | None = None  # for this seat's eyes only; its phone can cover it
    cover: str = ""  # unless it is empty, the secret is covered each time that this changes
    board: ShownBoard | None = None
    questions: tuple[Panel, ...] = ()  # what the referee needs to be told; play may go on
    repairs: tuple[Offer, ...] = ()  # for when the game and the table differ
    repairs_for: str = "The table looks different"
    menus: tuple[Offer, ...] = ()  # in the page's header
    notes: Mapping[Seat, str] = field(default_factory=dict)  # under the players' names
    seats: Mapping[Seat, Offer] = field(default_factory=dict)  # a tap on a player's total
    join: Offer | None = None  # seats a latecomer, whose phone fills in its `name`
    hints: tuple[Hint, ...] = ()  # given one at a time, on request
    picks_one: bool = False  # one card is picked at a time, and a tap on another group moves it
    prompt: str = ""  # said aloud after a new move
    uses_judge: bool = False
    # What cards are drawn from: a pack, or a taught deck and its pictures.
    pack: str = ""
    ranks: tuple[int, ...] = ()  # that a pack of playing cards has, from 1 for aces
    deck: str = ""
    faces: tuple[object, ...] = ()


@dataclass(frozen=True)
class HistoryItem:
    """A move in the list of moves."""

    id: int
    seat: Seat | None
    text: str  # follows the player's name
    cards: Group | None = None
    points: int | None = None
    struck: bool = False
    offers: tuple[Offer, ...] = ()  # beside the text
    rows: tuple[Row, ...] = ()
    more: tuple[Offer, ...] = ()  # folded away, with the photo
    photo: int | None = None
    spoken: str = ""  # when it is new or changed
    alarm: bool = False  # and the buzzer sounds
