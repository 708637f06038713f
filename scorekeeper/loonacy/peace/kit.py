"""Peace, as the scorekeeper runs it."""

from typing import Any

from referee.loonacy.peace import PEACE
from referee.loonacy.peace_state import Settings
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.shelf import STARTER
from scorekeeper.errors import Refused
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.kit import CardKit, Choices
from scorekeeper.loonacy.peace import demo
from scorekeeper.loonacy.peace.commands import COMMANDS
from scorekeeper.loonacy.peace.sitting import PeaceNotes, PeaceSitting
from scorekeeper.loonacy.peace.watcher import PeaceWatcher
from scorekeeper.shelf import Shelf
from scorekeeper.table import Table


class PeaceChoices(Choices):
    each: int = 10


_DEMO = PeaceChoices(demo.PLAYERS, STARTER, each=demo.EACH)


class PeaceKit(CardKit[Settings, PeaceSitting]):
    title, game = "Peace", PEACE
    pitch = "The card with the most people takes the round."
    choices, settings, sitting, notes = PeaceChoices, Settings, PeaceSitting, PeaceNotes
    commands = (*shared.COMMANDS, *COMMANDS)
    heeds_leftovers = True

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.demo = lambda: (self.settings_for(_DEMO), demo.frames())

    def from_deck(self, deck: Deck) -> dict[str, Any]:
        if not all(picture.people_confirmed for picture in deck.pictures):
            raise Refused(
                f"Peace counts people: confirm the counts of {deck.name} first, in Decks."
            )
        deck.check_counts_differ()
        return {"people": tuple((picture.id, picture.people) for picture in deck.pictures)}

    def completed(self, before: PeaceSitting, after: PeaceSitting) -> PeaceSitting:
        after = super().completed(before, after)
        is_new = any(step.move.id not in before.log.times for step in after.log.steps[-1:])
        return after.with_doubt_noted() if is_new else after

    def watcher(self, table: Table) -> PeaceWatcher:
        return PeaceWatcher(table, self)
