"""Solitaire, as the scorekeeper runs it."""

from referee.loonacy.solitaire import SOLITAIRE
from referee.loonacy.solitaire_state import Settings
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.kit import CardKit, Choices
from scorekeeper.loonacy.solitaire.commands import COMMANDS
from scorekeeper.loonacy.solitaire.sitting import SolitaireNotes, SolitaireSitting
from scorekeeper.loonacy.solitaire.watcher import SolitaireWatcher
from scorekeeper.table import Table


class SolitaireKit(CardKit[Settings, SolitaireSitting]):
    title, game = "Solitaire", SOLITAIRE
    players = range(1, 2)
    pitch = "Chain pictures into series, and clear the table."
    choices, settings, sitting, notes = Choices, Settings, SolitaireSitting, SolitaireNotes
    commands = (*shared.COMMANDS, *COMMANDS)

    def watcher(self, table: Table) -> SolitaireWatcher:
        return SolitaireWatcher(table, self)
