"""Loonacy, as the scorekeeper runs it."""

from referee.loonacy.classic import LOONACY, Settings
from scorekeeper.decks.shelf import STARTER
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.classic import demo
from scorekeeper.loonacy.classic.commands import COMMANDS
from scorekeeper.loonacy.classic.sitting import LoonacySitting
from scorekeeper.loonacy.classic.watcher import LoonacyWatcher
from scorekeeper.loonacy.kit import CardKit, Choices
from scorekeeper.loonacy.notes import Notes
from scorekeeper.shelf import Shelf
from scorekeeper.table import Table


class LoonacyKit(CardKit[Settings, LoonacySitting]):
    title, game = "Loonacy", LOONACY
    pitch = "Race to match pictures, with no turns."
    choices, settings, sitting, notes = Choices, Settings, LoonacySitting, Notes
    commands = (*shared.COMMANDS, *COMMANDS)
    heeds_leftovers = True

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.demo = lambda: (self.settings_for(Choices(demo.PLAYERS, STARTER)), demo.frames())

    def watcher(self, table: Table) -> LoonacyWatcher:
        return LoonacyWatcher(table, self)
