"""Peace, as the scorekeeper runs it."""

from typing import Any

from referee.games.peace.rules import PEACE
from referee.games.peace.state import Settings
from scorekeeper.cards.taught import spec as shared
from scorekeeper.cards.taught.spec import CardSpec, Choices
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import STARTER
from scorekeeper.errors import Refused
from scorekeeper.games.peace import demo, scene
from scorekeeper.games.peace.commands import COMMANDS
from scorekeeper.games.peace.session import PeaceNotes, PeaceSession, PeaceStep, showdown_of
from scorekeeper.games.peace.watcher import PeaceWatcher
from scorekeeper.library import Library
from scorekeeper.session.scene import Panel, Scene, Viewer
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
    stands_as = "Whoever has the most cards"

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

    def own_scene(self, session: PeaceSession, viewer: Viewer) -> Scene:
        return scene.scene(session, viewer)

    def doubt(self, session: PeaceSession, viewer: Viewer) -> Panel:
        return scene.doubt(session, viewer)

    def spoken(self, session: PeaceSession, step: PeaceStep) -> str:
        """Return a round as each player's count, which the scene's prompt then follows."""
        if not (showdown := showdown_of(step)):
            return super().spoken(session, step)
        players = session.standing.players
        return ", ".join(f"{players[one.seat]} {one.people}" for one in showdown.shown) + "."

    def watcher(self, manager: SessionOwner) -> PeaceWatcher:
        return PeaceWatcher(manager, self)


SPEC = PeaceSpec
