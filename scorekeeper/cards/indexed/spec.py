"""What the house games' specs have in common."""

from typing import Any, TypeAlias, TypeVar

from referee.core.house_game import HouseGame, OwnSettings
from scorekeeper.cards.indexed.commands import COMMANDS
from scorekeeper.cards.indexed.session import AnyHouseSession, HouseSession, Notes
from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.decks.packs import face_reader
from scorekeeper.library import Library
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.spec import GameSpec, SessionOwner
from vision.cards.indexed.seen import FaceReader

Session = TypeVar("Session", bound=AnyHouseSession)


class HouseSpec(GameSpec[OwnSettings, Session]):
    game: HouseGame[OwnSettings, Any, Any, Any]
    notes: type[Notes] = Notes
    commands = COMMANDS

    def __init__(self, library: Library) -> None:
        self._library = library
        self.title, self.players, self.choices = self.game.title, self.game.players, self.settings
        self.needs = "Uno cards" if self.game.pack == "uno" else "Playing cards"

    def settings_for(self, choices: OwnSettings) -> OwnSettings:
        """Return the settings that the page sent. A game that deals secrets overrides this."""
        if choices.deck:
            face_reader(self._library.decks, self.game.pack, choices.deck)
        return choices

    def rematch(self, session: Session) -> OwnSettings:
        return self.settings_for(session.log.state.settings)

    def first_notes(self, settings: OwnSettings, last: AnySession | None) -> object:
        """Return notes that mark the last game's cards, which may still lie there, as no moves."""
        return self.notes(last.notes.lying if isinstance(last, HouseSession) else ())

    def completed(self, before: Session, after: Session) -> Session:
        return after if before.is_over else after.with_doubt_noted()

    def watcher(self, manager: SessionOwner) -> HouseWatcher:
        return HouseWatcher(manager, self.reader)

    def reader(self, session: AnyHouseSession) -> FaceReader:
        return face_reader(self._library.decks, self.game.pack, session.settings.deck or None)


AnyHouseSpec: TypeAlias = HouseSpec[Any, Any]
