"""Rummy, as the scorekeeper runs it."""

from referee.games.rummy.rules import RUMMY
from referee.games.rummy.state import Settings
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.scene import foul_dispute
from scorekeeper.cards.taught.spec import deck_spec
from scorekeeper.games.rummy import scene
from scorekeeper.games.rummy.commands import COMMANDS
from scorekeeper.games.rummy.table import RummyNotes, RummySession, RummyTable
from scorekeeper.games.rummy.watcher import RummyWatcher
from scorekeeper.library import Library
from scorekeeper.session.spec import GameSpec


def spec(library: Library) -> GameSpec[Settings, RummySession]:
    return deck_spec(
        library,
        RUMMY,
        Settings,
        RummyTable,
        scene.scene,
        RummyWatcher,
        (ChallengeFoul, *COMMANDS),
        title="Rummy",
        pitch="Lay down books and runs of pictures.",
        rank=5,
        stands_as="Whoever holds the fewest cards",
        move_offers=foul_dispute,
        notes=RummyNotes,
    )
