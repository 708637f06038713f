"""The board layout's look-ups of turns, with Loony Lingo's own types."""

from typing import TypeAlias, cast

from referee.games.lingo.actions import Action, Lay
from referee.games.lingo.state import State
from referee.games.lingo.turn import Turn
from scorekeeper.layouts.board import turns
from scorekeeper.layouts.board.table import BoardSession
from scorekeeper.session.log import Log, Step

LingoSession: TypeAlias = BoardSession[State]
LingoLog: TypeAlias = Log[State, Action]
LingoStep: TypeAlias = Step[State, Action]


def lays(log: LingoLog) -> tuple[tuple[LingoStep, Lay], ...]:
    return cast(tuple[tuple[LingoStep, Lay], ...], turns.lays(log))


def lay_of(step: LingoStep) -> Lay:
    return cast(Lay, turns.lay_of(step))


def turn_of(step: LingoStep) -> Turn:
    return cast(Turn, turns.turn_of(step))
