"""Go Fish, as the scorekeeper runs it."""

from dataclasses import replace

from referee.games.go_fish.rules import GO_FISH, Settings
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.scene import foul_dispute
from scorekeeper.cards.taught.spec import Choices, deck_spec
from scorekeeper.errors import Refused
from scorekeeper.games.go_fish import scene
from scorekeeper.games.go_fish.commands import COMMANDS
from scorekeeper.games.go_fish.table import GoFishSession, GoFishTable
from scorekeeper.games.go_fish.watcher import GoFishWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count


class GoFishChoices(Choices):
    ask_held_only: bool = False
    enter_asks: bool = False


def _counted(before: GoFishSession, after: GoFishSession) -> GoFishSession:
    """Return `after`, or raise `Refused` if it takes more cards from a hand than that holds."""
    state = after.log.state
    hands = zip(state.settings.players, before.log.state.hands, state.hands, strict=True)
    for name, held, left in hands if state.settings.enter_asks else ():
        if left < min(held, 0):
            cards = count(max(held, 0), "card")
            raise Refused(f"By the count {name} holds {cards}. If not, count the hands.")
    return after


def spec(library: Library) -> GameSpec[Settings, GoFishSession]:
    base = deck_spec(
        library,
        GO_FISH,
        Settings,
        GoFishTable,
        scene.scene,
        GoFishWatcher,
        (ChallengeFoul, *COMMANDS),
        title="Go Fish",
        pitch="Ask for pictures, and lay down pairs.",
        rank=4,
        move_offers=foul_dispute,
        choices=GoFishChoices,
    )
    return replace(
        base, completed=lambda before, after: base.completed(before, _counted(before, after))
    )
