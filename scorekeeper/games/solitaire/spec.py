"""Solitaire, as the scorekeeper runs it."""

from referee.games.solitaire.rules import SOLITAIRE
from referee.games.solitaire.state import Clear, Settings
from scorekeeper.cards.taught import spec as shared
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.games.solitaire import scene
from scorekeeper.games.solitaire.commands import COMMANDS
from scorekeeper.games.solitaire.session import SolitaireNotes, SolitaireSession, SolitaireStep
from scorekeeper.games.solitaire.watcher import SolitaireWatcher
from scorekeeper.session.scene import Scene, Viewer
from scorekeeper.session.spec import SessionOwner


class SolitaireSpec(CardSpec[Settings, SolitaireSession]):
    title, game = "Solitaire", SOLITAIRE
    players = range(1, 2)
    rank = 6
    pitch = "Chain pictures into series, and clear the table."
    choices, settings, session, notes = Choices, Settings, SolitaireSession, SolitaireNotes
    commands = (*shared.COMMANDS, *COMMANDS)
    stands_as = "Give up"

    def own_scene(self, session: SolitaireSession, viewer: Viewer) -> Scene:
        return scene.scene(session, viewer)

    def spoken(self, session: SolitaireSession, step: SolitaireStep) -> str:
        is_news = step.verdict.fouls or isinstance(step.move.action, Clear)
        return super().spoken(session, step) if is_news else ""

    def watcher(self, manager: SessionOwner) -> SolitaireWatcher:
        return SolitaireWatcher(manager, self)


SPEC = SolitaireSpec
