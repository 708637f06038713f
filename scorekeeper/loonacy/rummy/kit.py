"""Rummy, as the scorekeeper runs it."""

from referee.loonacy.rummy import RUMMY
from referee.loonacy.rummy_state import Settings
from scorekeeper.card_games.commands import ChallengeFoul
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.kit import CardKit, Choices
from scorekeeper.loonacy.rummy.commands import COMMANDS
from scorekeeper.loonacy.rummy.sitting import RummyNotes, RummySitting
from scorekeeper.loonacy.rummy.watcher import RummyWatcher
from scorekeeper.table import Table


class RummyKit(CardKit[Settings, RummySitting]):
    title, game = "Rummy", RUMMY
    pitch = "Lay down books and runs of pictures."
    choices, settings, sitting, notes = Choices, Settings, RummySitting, RummyNotes
    commands = (*shared.COMMANDS, ChallengeFoul, *COMMANDS)

    def watcher(self, table: Table) -> RummyWatcher:
        return RummyWatcher(table, self)
