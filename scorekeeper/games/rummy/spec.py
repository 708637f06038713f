"""Rummy, as the scorekeeper runs it."""

from referee.games.rummy.rules import RUMMY
from referee.games.rummy.state import Settings
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.taught import commands as shared
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.games.rummy.commands import COMMANDS
from scorekeeper.games.rummy.session import RummyNotes, RummySession
from scorekeeper.games.rummy.watcher import RummyWatcher
from scorekeeper.session.spec import SessionOwner


class RummySpec(CardSpec[Settings, RummySession]):
    title, game = "Rummy", RUMMY
    rank = 5
    pitch = "Lay down books and runs of pictures."
    choices, settings, session, notes = Choices, Settings, RummySession, RummyNotes
    commands = (*shared.COMMANDS, ChallengeFoul, *COMMANDS)

    def watcher(self, manager: SessionOwner) -> RummyWatcher:
        return RummyWatcher(manager, self)


SPEC = RummySpec
