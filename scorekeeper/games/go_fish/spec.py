"""Go Fish, as the scorekeeper runs it."""

from referee.games.go_fish.rules import GO_FISH, Settings
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.taught import spec as shared
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.errors import Refused
from scorekeeper.games.go_fish import scene
from scorekeeper.games.go_fish.commands import COMMANDS
from scorekeeper.games.go_fish.session import GoFishSession
from scorekeeper.games.go_fish.watcher import GoFishWatcher
from scorekeeper.session.scene import Scene, Viewer
from scorekeeper.session.spec import SessionOwner
from scorekeeper.wording import count


class GoFishChoices(Choices):
    ask_held_only: bool = False
    enter_asks: bool = False


class GoFishSpec(CardSpec[Settings, GoFishSession]):
    title, game = "Go Fish", GO_FISH
    rank = 4
    pitch = "Ask for pictures, and lay down pairs."
    choices, settings, session, notes = GoFishChoices, Settings, GoFishSession, Notes
    commands = (*shared.COMMANDS, ChallengeFoul, *COMMANDS)

    def completed(self, before: GoFishSession, after: GoFishSession) -> GoFishSession:
        state = after.log.state
        hands = zip(state.settings.players, before.log.state.hands, state.hands, strict=True)
        for name, held, left in hands if state.settings.enter_asks else ():
            if left < min(held, 0):
                cards = count(max(held, 0), "card")
                raise Refused(f"By the count {name} holds {cards}. If not, count the hands.")
        return super().completed(before, after)

    def own_scene(self, session: GoFishSession, viewer: Viewer) -> Scene:
        return scene.scene(session, viewer)

    def watcher(self, manager: SessionOwner) -> GoFishWatcher:
        return GoFishWatcher(manager, self)


SPEC = GoFishSpec
