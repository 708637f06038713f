"""What the specs of all games of tiles share: the watcher, its models, and its examples."""

from typing import Any

from scorekeeper.layouts.board import amending, moving
from scorekeeper.layouts.board.collecting import keep_examples
from scorekeeper.layouts.board.session import BoardSession, Notes, Session
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.library import Library
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.spec import GameSpec, SessionOwner, Settings
from vision.tiles.models import Models, load_models

COMMANDS = (*moving.COMMANDS, *amending.COMMANDS)


class BoardSpec(GameSpec[Settings, Session]):
    """Its game's state is a `TileState`, and its settings have a `tile_set` and an `alphabet`."""

    needs, on_board, notes = "Letter tiles", True, Notes

    def __init__(self, library: Library) -> None:
        self._library = library

    def watcher(self, manager: SessionOwner) -> BoardWatcher:
        now = manager.snapshot
        return BoardWatcher(manager, self.reads_with(None if now.is_demo else now.session))

    def reads_with(self, session: AnySession | None) -> Models:
        """Return the game's tile models, or the shipped ones if its tile set has been deleted."""
        if not isinstance(session, BoardSession):
            return load_models()
        tiles = self._library.workshop.tile_sets.with_key(session.log.state.settings.tile_set)
        return tiles.models() if tiles else load_models()

    def first_notes(self, settings: Any, last: AnySession | None) -> Notes:
        """Return notes that mark the last game's tiles, which may still lie there, as no turn."""
        if not isinstance(last, BoardSession):
            return Notes()
        held = frozenset(map(last.board.from_top_left, (*last.notes.held, *last.board.letters)))
        players = enumerate(last.log.state.players)
        patient = {name for seat, name in players if seat in last.notes.waits_for_done}
        waits = frozenset(seat for seat, name in enumerate(settings.players) if name in patient)
        return Notes(held=held, waits_for_done=waits, countdown=last.notes.countdown)

    def keep_examples(self, source: str, before: Session, after: Session) -> None:
        keep_examples(self._library.workshop, source, before.log, after.log, after.notes.to_lift)
