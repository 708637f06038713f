"""Peace, as the scorekeeper runs it."""

from typing import Any

from referee.games.peace.rules import PEACE
from referee.games.peace.state import Settings
from scorekeeper.cards.taught import commands as shared
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import STARTER
from scorekeeper.errors import Refused
from scorekeeper.games.peace import demo
from scorekeeper.games.peace.commands import COMMANDS
from scorekeeper.games.peace.session import PeaceNotes, PeaceSession
from scorekeeper.games.peace.watcher import PeaceWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import SessionOwner


class PeaceChoices(Choices):
    each: int = 10


_DEMO = PeaceChoices(demo.PLAYERS, STARTER, each=demo.EACH)


class PeaceSpec(CardSpec[Settings, PeaceSession]):
    title, game = "Peace", PEACE
    rank = 3
    pitch = "The card with the most people takes the round."
    choices, settings, session, notes = PeaceChoices, Settings, PeaceSession, PeaceNotes
    commands = (*shared.COMMANDS, *COMMANDS)
    heeds_leftovers = True

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.demo = lambda: (self.settings_for(_DEMO), demo.frames())

    def from_deck(self, deck: Deck) -> dict[str, Any]:
        if not all(picture.people_confirmed for picture in deck.pictures):
            raise Refused(
                f"Peace counts people: confirm the counts of {deck.name} first, in Decks."
            )
        deck.check_counts_differ()
        return {"people": tuple((picture.id, picture.people) for picture in deck.pictures)}

    def watcher(self, manager: SessionOwner) -> PeaceWatcher:
        return PeaceWatcher(manager, self)


SPEC = PeaceSpec
