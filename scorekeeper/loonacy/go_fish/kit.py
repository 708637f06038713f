"""Go Fish, as the scorekeeper runs it."""

from referee.loonacy.go_fish import GO_FISH, Settings
from scorekeeper.card_games.commands import ChallengeFoul
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.go_fish.commands import COMMANDS
from scorekeeper.loonacy.go_fish.sitting import GoFishSitting
from scorekeeper.loonacy.go_fish.watcher import GoFishWatcher
from scorekeeper.loonacy.kit import CardKit, Choices
from scorekeeper.loonacy.notes import Notes
from scorekeeper.table import Table


class GoFishChoices(Choices):
    ask_held_only: bool = False
    enter_asks: bool = False


class GoFishKit(CardKit[Settings, GoFishSitting]):
    title, game = "Go Fish", GO_FISH
    pitch = "Ask for pictures, and lay down pairs."
    choices, settings, sitting, notes = GoFishChoices, Settings, GoFishSitting, Notes
    commands = (*shared.COMMANDS, ChallengeFoul, *COMMANDS)

    def watcher(self, table: Table) -> GoFishWatcher:
        return GoFishWatcher(table, self)
