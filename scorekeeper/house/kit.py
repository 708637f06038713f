"""What the ten games' kits have in common."""

from typing import Any, TypeAlias, TypeVar

from referee.house.game import HouseGame, OwnSettings
from scorekeeper.decks.packs import face_reader
from scorekeeper.house.commands import COMMANDS
from scorekeeper.house.sitting import AnyHouseSitting, HouseSitting, Notes
from scorekeeper.house.watcher import HouseWatcher
from scorekeeper.kit import Kit
from scorekeeper.shelf import Shelf
from scorekeeper.sitting import AnySitting
from scorekeeper.table import Table
from vision.faces.seen import FaceReader

Sitting = TypeVar("Sitting", bound=AnyHouseSitting)


class HouseKit(Kit[OwnSettings, Sitting]):
    game: HouseGame[OwnSettings, Any, Any, Any]
    notes: type[Notes] = Notes
    commands = COMMANDS

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.title, self.players, self.choices = self.game.title, self.game.players, self.settings
        self.needs = "Uno cards" if self.game.pack == "uno" else "Playing cards"

    def settings_for(self, choices: OwnSettings) -> OwnSettings:
        """The page sends the settings themselves. A game that deals secrets overrides those."""
        if choices.deck:
            face_reader(self._shelf.decks, self.game.pack, choices.deck)
        return choices

    def rematch(self, sitting: Sitting) -> OwnSettings:
        return self.settings_for(sitting.log.state.settings)

    def first_notes(self, settings: OwnSettings, last: AnySitting | None) -> object:
        """The last game's cards may still be lying there, and are no moves of this one."""
        return self.notes(last.notes.lying if isinstance(last, HouseSitting) else ())

    def completed(self, before: Sitting, after: Sitting) -> Sitting:
        return after if before.is_over else after.with_doubt_noted()

    def watcher(self, table: Table) -> HouseWatcher:
        return HouseWatcher(table, self.reader)

    def reader(self, sitting: AnyHouseSitting) -> FaceReader:
        return face_reader(self._shelf.decks, self.game.pack, sitting.settings.deck or None)


AnyHouseKit: TypeAlias = HouseKit[Any, Any]
