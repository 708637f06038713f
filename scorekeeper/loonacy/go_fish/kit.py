"""Go Fish, as the scorekeeper runs it."""

from referee.loonacy.go_fish import GO_FISH, Settings
from scorekeeper.card_games.commands import ChallengeFoul
from scorekeeper.errors import Refused
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.go_fish.commands import COMMANDS
from scorekeeper.loonacy.go_fish.sitting import GoFishSitting
from scorekeeper.loonacy.go_fish.watcher import GoFishWatcher
from scorekeeper.loonacy.kit import CardKit, Choices
from scorekeeper.loonacy.notes import Notes
from scorekeeper.table import Table
from scorekeeper.wording import count


class GoFishChoices(Choices):
    ask_held_only: bool = False
    enter_asks: bool = False


class GoFishKit(CardKit[Settings, GoFishSitting]):
    title, game = "Go Fish", GO_FISH
    pitch = "Ask for pictures, and lay down pairs."
    choices, settings, sitting, notes = GoFishChoices, Settings, GoFishSitting, Notes
    commands = (*shared.COMMANDS, ChallengeFoul, *COMMANDS)

    def completed(self, before: GoFishSitting, after: GoFishSitting) -> GoFishSitting:
        state = after.log.state
        hands = zip(state.settings.players, before.log.state.hands, state.hands, strict=True)
        for name, held, left in hands if state.settings.enter_asks else ():
            if left < min(held, 0):
                cards = count(max(held, 0), "card")
                raise Refused(f"By the count {name} holds {cards}. If not, count the hands.")
        return super().completed(before, after)

    def watcher(self, table: Table) -> GoFishWatcher:
        return GoFishWatcher(table, self)
