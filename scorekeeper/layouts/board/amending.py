"""Putting right what the camera got wrong."""

from referee.core.board import EMPTY, Square
from referee.core.game import Seat
from referee.core.tile_game import GoFirst
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.layouts.board import overruling, turns
from scorekeeper.layouts.board.table import AnyBoardSession
from scorekeeper.session.game_session import Command
from scorekeeper.typing_in import Typed


class Correct(Command, frozen=True):
    """Says what is really on a square. A missed tile goes to `turn`, or to the open one."""

    square: Square
    symbol: Typed
    turn: int | None = None

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        if not session.table.board.has(self.square):
            raise Refused("That square is not on the board.")
        if self.symbol == EMPTY:
            return overruling.emptied(session, self.square)
        missed_in = None if self.turn is None else session.log.step(self.turn)
        if missed_in and turns.lay_of(missed_in).went_back:
            raise Refused("That turn's tiles went back after a challenge.")
        letter = typing_in.letter(self.symbol, session.table.state.edition)
        return overruling.corrected(session, self.square, letter, missed_in)

    def open_to(self, session: AnyBoardSession, seat: Seat | None) -> bool:
        return seat is not None and session.log.state.left is None


class Give(Command, frozen=True):
    """Says whose turn it was, or with no `turn`, whose it is."""

    seat: Seat
    turn: int | None = None

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        log = session.log
        if self.turn is None and not log.state.turns:
            return session.after("the choice of first player", GoFirst(self.seat))
        step = None if self.turn is None else log.step(self.turn)
        edits = turns.given(log, step, self.seat)
        if edits and step:
            edits = turns.keeping_named_players(log, *edits, renamed=step)
        return session.logged("the change of player", *edits) if edits else session


class Join(Command, frozen=True):
    turn: int

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        edits = turns.joined(session.log, session.log.step(self.turn))
        return session.logged("the join", *turns.keeping_named_players(session.log, *edits))


class Split(Command, frozen=True):
    turn: int
    second: frozenset[Square]

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        edit = turns.split(session.log, session.log.step(self.turn), self.second)
        return session.logged("the split", *turns.keeping_named_players(session.log, edit))


class Remove(Command, frozen=True):
    turn: int

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        return overruling.removed(session, session.log.step(self.turn))


COMMANDS = (Correct, Give, Join, Split, Remove)
