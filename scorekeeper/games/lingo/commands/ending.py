"""Ending the game."""

from referee.games.lingo import actions as act
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.plays import open_claims
from scorekeeper.games.lingo.turns import LingoSession
from scorekeeper.layouts.board.counting import finished
from scorekeeper.session.game_session import Command


class Finish(Command, frozen=True):
    def on(self, session: LingoSession) -> LingoSession:
        if open_claims(session.log):
            raise Refused("Settle the open theme claims first.")
        return finished(session, act.Finish(session.log.state.stock.racks))


COMMANDS = (Finish,)
