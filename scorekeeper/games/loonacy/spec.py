"""Loonacy, as the scorekeeper runs it."""

from referee.games.loonacy.rules import LOONACY, Land, Settings
from scorekeeper.cards.taught import spec as shared
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.decks.store import STARTER
from scorekeeper.games.loonacy import demo, scene
from scorekeeper.games.loonacy.commands import COMMANDS
from scorekeeper.games.loonacy.session import LoonacySession, LoonacyStep
from scorekeeper.games.loonacy.watcher import LoonacyWatcher
from scorekeeper.library import Library
from scorekeeper.session.scene import Offer, Scene, Viewer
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

    def own_scene(self, session: LoonacySession, viewer: Viewer) -> Scene:
        return scene.scene(session, viewer)

    def move_offers(
        self, session: LoonacySession, step: LoonacyStep, viewer: Viewer
    ) -> tuple[Offer, ...]:
        return tuple(scene.move_offers(session, step, viewer))

    def spoken(self, session: LoonacySession, step: LoonacyStep) -> str:
        """Return only a foul, in short: play is too fast for more."""
        land, fouls = step.move.action, step.verdict.fouls
        return scene.fault(fouls[0], land.pile) if fouls and isinstance(land, Land) else ""

    def watcher(self, manager: SessionOwner) -> LoonacyWatcher:
        return LoonacyWatcher(manager, self)


SPEC = LoonacySpec
