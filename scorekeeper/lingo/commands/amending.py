"""Putting right what the camera got wrong."""

from referee.game import Seat
from referee.lingo.actions import GoFirst
from referee.lingo.board import EMPTY, Square
from scorekeeper.errors import Refused
from scorekeeper.lingo import overruling, turns, typing_in
from scorekeeper.lingo.sitting import LingoSitting
from scorekeeper.lingo.typing_in import Typed
from scorekeeper.sitting import Command


class Correct(Command, frozen=True):
    """Says what is really on a square. A missed tile goes to `turn`, or to the open one."""

    square: Square
    symbol: Typed
    turn: int | None = None

    def on(self, sitting: LingoSitting) -> LingoSitting:
        if not sitting.board.has(self.square):
            raise Refused("That square is not on the board.")
        if self.symbol == EMPTY:
            return overruling.emptied(sitting, self.square)
        missed_in = None if self.turn is None else sitting.log.step(self.turn)
        if missed_in and turns.lay_of(missed_in).went_back:
            raise Refused("That turn's tiles went back after a challenge.")
        return overruling.corrected(sitting, self.square, typing_in.letter(self.symbol), missed_in)

    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return seat is not None and sitting.log.state.left is None


class Give(Command, frozen=True):
    """Says whose turn it was, or with no `turn`, whose it is."""

    seat: Seat
    turn: int | None = None

    def on(self, sitting: LingoSitting) -> LingoSitting:
        log = sitting.log
        if self.turn is None and not log.state.turns:
            return sitting.after("the choice of first player", GoFirst(self.seat))
        step = None if self.turn is None else log.step(self.turn)
        edits = turns.given(log, step, self.seat)
        if edits and step:
            edits = turns.keeping_named_players(log, *edits, renamed=step)
        return sitting.logged("the change of player", *edits) if edits else sitting


class Join(Command, frozen=True):
    turn: int

    def on(self, sitting: LingoSitting) -> LingoSitting:
        edits = turns.joined(sitting.log, sitting.log.step(self.turn))
        return sitting.logged("the join", *turns.keeping_named_players(sitting.log, *edits))


class Split(Command, frozen=True):
    turn: int
    second: frozenset[Square]

    def on(self, sitting: LingoSitting) -> LingoSitting:
        edit = turns.split(sitting.log, sitting.log.step(self.turn), self.second)
        return sitting.logged("the split", *turns.keeping_named_players(sitting.log, edit))


class Remove(Command, frozen=True):
    turn: int

    def on(self, sitting: LingoSitting) -> LingoSitting:
        return overruling.removed(sitting, sitting.log.step(self.turn))


COMMANDS = (Correct, Give, Join, Split, Remove)
