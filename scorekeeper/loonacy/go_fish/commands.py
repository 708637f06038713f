"""What players can ask in Go Fish."""

from dataclasses import replace
from typing import Literal

from referee.game import Seat
from referee.loonacy.cards import UNKNOWN, Card, PictureId
from referee.loonacy.go_fish import Ask, Lay, SetTable, TakeBack
from scorekeeper.errors import Refused
from scorekeeper.log import becoming
from scorekeeper.loonacy.go_fish.sitting import GoFishSitting, GoFishStep
from scorekeeper.sitting import Command


class LayPair(Command, frozen=True):
    seat: Seat
    cards: tuple[Card, Card]

    def on(self, sitting: GoFishSitting) -> GoFishSitting:
        sitting.check_open()
        return sitting.after("the pair", Lay(tuple(map(sitting.checked, self.cards)), self.seat))

    def open_to(self, sitting: GoFishSitting, seat: Seat | None) -> bool:
        return seat == self.seat


class ClaimPair(Command, frozen=True):
    """Says whose a pair is. The camera gives pairs laid near it to the same player."""

    timeless = True
    move: int
    seat: Seat

    def on(self, sitting: GoFishSitting) -> GoFishSitting:
        step, lay = _laid(sitting, self.move)
        if lay.seat == self.seat:
            return sitting
        return sitting.logged("whose pair it is", becoming(step, replace(lay, seat=self.seat)))

    def open_to(self, sitting: GoFishSitting, seat: Seat | None) -> bool:
        is_free = _laid(sitting, self.move)[1].seat in (None, seat)
        return seat == self.seat and is_free and not sitting.is_over


class TakeBackCards(Command, frozen=True):
    """Cards that made no pair have returned to the hand."""

    move: int

    def on(self, sitting: GoFishSitting) -> GoFishSitting:
        sitting.check_open()
        if not (lay := _laid(sitting, self.move)[1]).foul:
            raise Refused("That is a good pair, so it stays on the table.")
        return sitting.after("taking the cards back", TakeBack(lay.cards))

    def open_to(self, sitting: GoFishSitting, seat: Seat | None) -> bool:
        return seat is not None and _laid(sitting, self.move)[1].seat in (None, seat)


class AskFor(Command, frozen=True):
    seat: Seat
    asked: Seat
    got: Literal["given", "fished", "missed"]
    picture: PictureId | None = None

    def on(self, sitting: GoFishSitting) -> GoFishSitting:
        sitting.check_open()
        if not sitting.log.state.settings.enter_asks:
            raise Refused("This game does not follow the asks: just lay your pairs.")
        if self.picture is not None:
            sitting.checked((self.picture, UNKNOWN))
        picture = None if self.picture == UNKNOWN else self.picture
        return sitting.after("the ask", Ask(self.seat, self.asked, self.got, picture))

    def open_to(self, sitting: GoFishSitting, seat: Seat | None) -> bool:
        return seat == self.seat and sitting.may(seat, Ask)


class CountHands(Command, frozen=True):
    hands: tuple[int, ...]
    mover: Seat

    def on(self, sitting: GoFishSitting) -> GoFishSitting:
        return sitting.after("the count", SetTable(None, self.hands, self.mover))


def _laid(sitting: GoFishSitting, move: int) -> tuple[GoFishStep, Lay]:
    for step, lay in sitting.lays:
        if step.move.id == move:
            return step, lay
    raise Refused("Those cards are no longer on the table.")


COMMANDS = (LayPair, ClaimPair, TakeBackCards, AskFor, CountHands)
