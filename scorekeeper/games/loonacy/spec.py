"""Loonacy, as the scorekeeper runs it."""

from dataclasses import replace

from referee.games.loonacy.rules import LOONACY, Settings
from scorekeeper.cards.taught.spec import Choices, deck_spec
from scorekeeper.decks.store import STARTER
from scorekeeper.games.loonacy import demo, scene
from scorekeeper.games.loonacy.commands import COMMANDS
from scorekeeper.games.loonacy.table import LoonacySession, LoonacyTable
from scorekeeper.games.loonacy.watcher import LoonacyWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import GameSpec


def spec(library: Library) -> GameSpec[Settings, LoonacySession]:
    base = deck_spec(
        library,
        LOONACY,
        Settings,
        LoonacyTable,
        scene.scene,
        LoonacyWatcher,
        COMMANDS,
        title="Loonacy",
        pitch="Race to match pictures, with no turns.",
        rank=2,
        heeds_leftovers=True,
        move_offers=scene.move_offers,
    )
    return replace(
        base, demo=lambda: (base.settings_for(Choices(demo.PLAYERS, STARTER)), demo.frames())
    )
