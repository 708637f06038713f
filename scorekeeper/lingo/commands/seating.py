"""Who is playing, and who goes first."""

from referee.game import Seat
from referee.lingo import actions as act
from scorekeeper.errors import Refused
from scorekeeper.lingo import typing_in
from scorekeeper.lingo.sitting import LingoSitting
from scorekeeper.lingo.typing_in import Typed
from scorekeeper.names import tidy_names
from scorekeeper.sitting import Command


class DrawLetter(Command, frozen=True):
    seat: Seat
    symbol: Typed

    def on(self, sitting: LingoSitting) -> LingoSitting:
        return sitting.after("the draw", act.DrawLetter(self.seat, typing_in.letter(self.symbol)))

    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return seat == self.seat


class Arrive(Command, frozen=True):
    name: Typed

    def on(self, sitting: LingoSitting) -> LingoSitting:
        if not (names := tidy_names([self.name])):
            raise Refused("Type the new player's name.")
        if not sitting.log.state.stock.bag:
            raise Refused("The bag is empty, so there are no tiles for another player.")
        return sitting.after(f"{names[0]} joining", act.Arrive(names[0]))

    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return seat is None


class Leave(Command, frozen=True):
    seat: Seat

    def on(self, sitting: LingoSitting) -> LingoSitting:
        if self.seat == sitting.log.state.mover and sitting.open_tiles:
            raise Refused("That player has tiles down: finish the turn, or take them back.")
        return sitting.after("a player's leaving", act.Leave(self.seat))

    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return seat == self.seat


COMMANDS = (DrawLetter, Arrive, Leave)
