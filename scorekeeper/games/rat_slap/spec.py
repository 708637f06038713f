"""Egyptian Rat Slap, as the scorekeeper runs it."""

from dataclasses import replace

from referee.core.game import Seat
from referee.games.rat_slap.rules import RatSlap, Settings, State
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.games.rat_slap import demo as rat_slap_demo
from scorekeeper.games.rat_slap import scene as rat_slap_scene
from scorekeeper.games.rat_slap.check import SlapCheck
from scorekeeper.games.rat_slap.table import RatSlapSession, RatSlapTable
from scorekeeper.games.rat_slap.watcher import SlapWatcher
from scorekeeper.library import Library
from scorekeeper.session.scene import Scene
from scorekeeper.session.spec import GameSpec


def _scene(session: RatSlapSession, view: State, seat: Seat | None) -> Scene:
    return rat_slap_scene.scene(view, seat, session.log.steps, session.table.cards.surplus)


def spec(library: Library) -> GameSpec[Settings, RatSlapSession]:
    pitch = "Turn up cards fast, and slap the pairs first."
    house = house_spec(
        library, RatSlap(), Settings, RatSlapTable, _scene, pitch, rank=11, watcher=SlapWatcher
    )
    return replace(
        house,
        check=SlapCheck,
        demo=lambda: (Settings(rat_slap_demo.PLAYERS), rat_slap_demo.frames()),
    )
