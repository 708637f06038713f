"""Rummy, as the scorekeeper runs it."""

from referee.games.rummy.rules import RUMMY
from referee.games.rummy.state import Settings
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.taught import spec as shared
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.games.rummy import scene
from scorekeeper.games.rummy.commands import COMMANDS
from scorekeeper.games.rummy.session import RummyNotes, RummySession, RummyStep
from scorekeeper.games.rummy.watcher import RummyWatcher
from scorekeeper.session.scene import Group, Scene, Viewer
from scorekeeper.session.spec import SessionOwner


class RummySpec(CardSpec[Settings, RummySession]):
    title, game = "Rummy", RUMMY
    rank = 5
    pitch = "Lay down books and runs of pictures."
    choices, settings, session, notes = Choices, Settings, RummySession, RummyNotes
    commands = (*shared.COMMANDS, ChallengeFoul, *COMMANDS)
    stands_as = "Whoever holds the fewest cards"

    def own_scene(self, session: RummySession, viewer: Viewer) -> Scene:
        return scene.scene(session, viewer)

    def move_cards(self, session: RummySession, step: RummyStep) -> Group:
        return session.group_of(step, session.newly_laid(step))

    def spoken(self, session: RummySession, step: RummyStep) -> str:
        is_news = step.verdict.fouls or len(step.verdict.state.melds) > len(step.before.melds)
        return super().spoken(session, step) if is_news else ""

    def watcher(self, manager: SessionOwner) -> RummyWatcher:
        return RummyWatcher(manager, self)


SPEC = RummySpec
