"""A game of Peace at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from referee.core.game import Seat
from referee.core.picture_cards import Card, PictureId, face

FACE_DOWN_IN_A_TIE = 3


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    deck: str
    people: tuple[tuple[PictureId, int], ...]  # each picture, and how many it shows
    cards: int = 100
    each: int = 10  # cards dealt to each player

    @property
    def dealt(self) -> int:
        return self.each * len(self.players)


@dataclass(frozen=True)
class Shown:
    seat: Seat
    card: Card
    people: int
    face_down: int  # cards laid before it
    counted: bool  # False if one of its pictures has no count, and was taken as 0
    guessed: bool  # nothing told whose it was, so it went by the order of the seats


@dataclass(frozen=True)
class Showdown:
    stacks: tuple[int, ...]  # before the cards were laid
    shown: tuple[Shown, ...]
    best: tuple[Seat, ...]  # more than one in a tie
    taker: Seat | None  # None while the round goes on
    pot: int  # the cards taken, or still to play for
    strays: tuple[Card, ...]  # turned by someone not in the round; they count for nothing

    @property
    def position(self) -> tuple[tuple[int, ...], tuple[Card, ...]]:
        return self.stacks, tuple(face(one.card) for one in self.shown)


@dataclass(frozen=True)
class State:
    settings: Settings
    people: Mapping[PictureId, int]
    stacks: tuple[int, ...]  # with the cards won, which come round again in their turn
    pot: int = 0
    tied: tuple[Seat, ...] = ()
    showdowns: tuple[Showdown, ...] = ()
    holders: Mapping[Card, Seat] = field(default_factory=dict)  # of cards seen to be won
    declared: tuple[Seat, ...] | None = None
    is_on_show: bool = False  # the last showdown, until the stacks are counted

    @property
    def seated(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, count in enumerate(self.stacks) if count)

    @property
    def due(self) -> tuple[Seat, ...]:
        """Who turns a card next."""
        return self.tied or self.seated

    def face_down(self, seat: Seat) -> int:
        """How many cards the seat lays before it turns one. It always keeps one to turn."""
        return min(FACE_DOWN_IN_A_TIE, self.stacks[seat] - 1) if seat in self.tied else 0

    @property
    def faults(self) -> tuple[Card, ...]:
        return self.showdowns[-1].strays if self.is_on_show else ()

    @property
    def winners(self) -> tuple[Seat, ...] | None:
        if self.declared is not None or len(self.seated) > 1:
            return self.declared
        # With nobody seated, the last cards of all have tied.
        return self.seated or (self.showdowns[-1].best if self.showdowns else ())

    @cached_property
    def looping(self) -> bool:
        """Whether every stack has just been played through exactly as it was once before."""
        positions = [showdown.position for showdown in self.showdowns]
        for length, (stacks, _) in enumerate(reversed(positions), 1):
            if length >= max(stacks):
                lately = positions[-length:]
                starts = range(len(positions) - length)
                return any(positions[start : start + length] == lately for start in starts)
        return False
