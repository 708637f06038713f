"""The parts of a spec that all games of tiles share.

The game's state is a `TileState`, and its settings have a `tile_set` and an `alphabet`.
"""

from typing import Any

from referee.core.edition import Edition
from scorekeeper.errors import Refused
from scorekeeper.layouts.board import amending, challenging, counting, moving
from scorekeeper.layouts.board.collecting import keep_examples
from scorekeeper.layouts.board.table import AnyBoardSession, Notes, TilesTable
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.library import Library
from scorekeeper.retraining.tile_set import TileSet
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.spec import SessionOwner
from vision.tiles.models import Models, in_language, load_models

COMMANDS = (*moving.COMMANDS, *amending.COMMANDS, *challenging.COMMANDS, *counting.COMMANDS)


def reads_with(library: Library, session: AnySession | None) -> Models:
    """Return the game's tile models, or the shipped ones if its tile set has been deleted."""
    if session is None or not isinstance(session.table, TilesTable):
        return load_models()
    tiles = library.workshop.tile_sets.with_key(session.log.state.settings.tile_set)
    return for_edition(tiles.models() if tiles else load_models(), session.table.state.edition)


def for_edition(models: Models, edition: Edition | None) -> Models:
    return in_language(models, tuple(edition.values.items())) if edition else models


def tile_set(library: Library, key: str) -> TileSet:
    if (tiles := library.workshop.tile_sets.with_key(key)) is None:
        raise Refused("That tile set has been deleted: choose another.")
    return tiles


def watcher(library: Library, manager: SessionOwner) -> BoardWatcher:
    now = manager.snapshot
    return BoardWatcher(manager, reads_with(library, None if now.is_demo else now.session))


def keep(library: Library, source: str, before: AnyBoardSession, after: AnyBoardSession) -> None:
    keep_examples(library.workshop, source, before.log, after.log, after.notes.to_lift)


def first_notes(settings: Any, last: AnySession | None) -> Notes:
    """Return notes that mark the last game's tiles, which may still lie there, as no turn."""
    if last is None or not isinstance(last.table, TilesTable):
        return Notes()
    held = frozenset(
        map(last.table.board.from_top_left, (*last.notes.held, *last.table.board.letters))
    )
    players = enumerate(last.log.state.players)
    patient = {name for seat, name in players if seat in last.notes.waits_for_done}
    waits = frozenset(seat for seat, name in enumerate(settings.players) if name in patient)
    return Notes(held=held, waits_for_done=waits, countdown=last.notes.countdown)
