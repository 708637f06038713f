"""Peace, as the scorekeeper runs it."""

from dataclasses import replace
from typing import Any

from referee.games.peace.rules import PEACE
from referee.games.peace.state import Settings
from scorekeeper.cards.taught.spec import Choices, deck_spec
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import STARTER
from scorekeeper.errors import Refused
from scorekeeper.games.peace import demo, scene
from scorekeeper.games.peace.commands import COMMANDS
from scorekeeper.games.peace.table import PeaceNotes, PeaceSession, PeaceTable
from scorekeeper.games.peace.watcher import PeaceWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import GameSpec


class PeaceChoices(Choices):
    each: int = 10


_DEMO = PeaceChoices(demo.PLAYERS, STARTER, each=demo.EACH)


def _from_deck(deck: Deck) -> dict[str, Any]:
    if not all(picture.people_confirmed for picture in deck.pictures):
        raise Refused(f"Peace counts people: confirm the counts of {deck.name} first, in Decks.")
    deck.check_counts_differ()
    return {"people": tuple((picture.id, picture.people) for picture in deck.pictures)}


def spec(library: Library) -> GameSpec[Settings, PeaceSession]:
    base = deck_spec(
        library,
        PEACE,
        Settings,
        PeaceTable,
        scene.scene,
        PeaceWatcher,
        COMMANDS,
        title="Peace",
        pitch="The card with the most people takes the round.",
        rank=3,
        heeds_leftovers=True,
        stands_as="Whoever has the most cards",
        choices=PeaceChoices,
        notes=PeaceNotes,
        from_deck=_from_deck,
        doubt=scene.doubt,
    )
    return replace(
        base,
        counts_people=True,
        demo=lambda: (base.settings_for(_DEMO), demo.frames()),
        refreshed=lambda old: base.refreshed(old).table.with_deck_counts(old.notes.faces),
    )
