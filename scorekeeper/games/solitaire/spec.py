"""Solitaire, as the scorekeeper runs it."""

from referee.games.solitaire.rules import SOLITAIRE
from referee.games.solitaire.state import Settings
from scorekeeper.cards.taught.spec import deck_spec
from scorekeeper.games.solitaire import scene
from scorekeeper.games.solitaire.commands import COMMANDS
from scorekeeper.games.solitaire.table import SolitaireNotes, SolitaireSession, SolitaireTable
from scorekeeper.games.solitaire.watcher import SolitaireWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import GameSpec


def spec(library: Library) -> GameSpec[Settings, SolitaireSession]:
    return deck_spec(
        library,
        SOLITAIRE,
        Settings,
        SolitaireTable,
        scene.scene,
        SolitaireWatcher,
        COMMANDS,
        title="Solitaire",
        pitch="Chain pictures into series, and clear the table.",
        rank=6,
        players=range(1, 2),
        stands_as="Give up",
        notes=SolitaireNotes,
    )
