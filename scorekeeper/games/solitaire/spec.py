"""Solitaire, as the scorekeeper runs it."""

from referee.games.solitaire.rules import SOLITAIRE
from referee.games.solitaire.state import Settings
from scorekeeper.cards.taught import commands as shared
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.games.solitaire.commands import COMMANDS
from scorekeeper.games.solitaire.session import SolitaireNotes, SolitaireSession
from scorekeeper.games.solitaire.watcher import SolitaireWatcher
from scorekeeper.session.spec import SessionOwner


class SolitaireSpec(CardSpec[Settings, SolitaireSession]):
    title, game = "Solitaire", SOLITAIRE
    players = range(1, 2)
    rank = 6
    pitch = "Chain pictures into series, and clear the table."
    choices, settings, session, notes = Choices, Settings, SolitaireSession, SolitaireNotes
    commands = (*shared.COMMANDS, *COMMANDS)

    def watcher(self, manager: SessionOwner) -> SolitaireWatcher:
        return SolitaireWatcher(manager, self)


SPEC = SolitaireSpec
