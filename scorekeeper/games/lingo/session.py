"""One game of Loony Lingo in progress."""

from dataclasses import dataclass

from referee.games.lingo.state import State
from scorekeeper.games.lingo import telling
from scorekeeper.games.lingo.turns import LingoStep
from scorekeeper.layouts.board.session import BoardSession
from scorekeeper.session.accounts import Line


@dataclass(frozen=True)
class LingoSession(BoardSession[State]):
    def line(self, step: LingoStep) -> Line | None:
        return telling.line(self.log, step)
