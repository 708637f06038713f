"""Loonacy, as the scorekeeper runs it."""

from referee.games.loonacy.rules import LOONACY, Settings
from scorekeeper.cards.taught import commands as shared
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.decks.store import STARTER
from scorekeeper.games.loonacy import demo
from scorekeeper.games.loonacy.commands import COMMANDS
from scorekeeper.games.loonacy.session import LoonacySession
from scorekeeper.games.loonacy.watcher import LoonacyWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import SessionOwner


class LoonacySpec(CardSpec[Settings, LoonacySession]):
    title, game = "Loonacy", LOONACY
    rank = 2
    pitch = "Race to match pictures, with no turns."
    choices, settings, session, notes = Choices, Settings, LoonacySession, Notes
    commands = (*shared.COMMANDS, *COMMANDS)
    heeds_leftovers = True

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.demo = lambda: (self.settings_for(Choices(demo.PLAYERS, STARTER)), demo.frames())

    def watcher(self, manager: SessionOwner) -> LoonacyWatcher:
        return LoonacyWatcher(manager, self)


SPEC = LoonacySpec
