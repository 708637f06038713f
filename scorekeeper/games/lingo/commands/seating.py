"""Who is playing, and who goes first."""

from referee.core.game import Seat
from referee.games.lingo import actions as act
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.turns import LingoSession
from scorekeeper.session.game_session import Command
from scorekeeper.session.names import tidy_names
from scorekeeper.typing_in import Typed


class DrawLetter(Command, frozen=True):
    seat: Seat
    symbol: Typed

    def on(self, session: LingoSession) -> LingoSession:
        return session.after("the draw", act.DrawLetter(self.seat, typing_in.letter(self.symbol)))

    def open_to(self, session: LingoSession, seat: Seat | None) -> bool:
        return seat == self.seat


class Arrive(Command, frozen=True):
    name: Typed

    def on(self, session: LingoSession) -> LingoSession:
        if not (names := tidy_names([self.name])):
            raise Refused("Type the new player's name.")
        if not session.log.state.stock.bag:
            raise Refused("The bag is empty, so there are no tiles for another player.")
        return session.after(f"{names[0]} joining", act.Arrive(names[0]))

    def open_to(self, session: LingoSession, seat: Seat | None) -> bool:
        return seat is None


class Leave(Command, frozen=True):
    seat: Seat

    def on(self, session: LingoSession) -> LingoSession:
        if self.seat == session.log.state.mover and session.table.open_tiles:
            raise Refused("That player has tiles down: finish the turn, or take them back.")
        return session.after("a player's leaving", act.Leave(self.seat))

    def open_to(self, session: LingoSession, seat: Seat | None) -> bool:
        return seat == self.seat


COMMANDS = (DrawLetter, Arrive, Leave)
