"""The spec of a game of tiles, with its watcher, its models and its examples."""

from collections.abc import Callable
from functools import partial
from typing import Any

from referee.core.game import Game
from scorekeeper.layouts.board import amending, moving
from scorekeeper.layouts.board.collecting import keep_examples
from scorekeeper.layouts.board.table import Notes, Session, TilesTable
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.library import Library
from scorekeeper.session.accounts import Line
from scorekeeper.session.game_session import AnySession, Command
from scorekeeper.session.scene import HistoryItem, Scene, Viewer
from scorekeeper.session.spec import LAST, GameSpec, SessionOwner, Settings
from vision.tiles.models import Models, load_models


def board_spec(
    library: Library,
    game: Game[Settings, Any, Any, Any],
    settings: type[Settings],
    commands: tuple[type[Command], ...],
    *,
    title: str,
    players: range,
    pitch: str,
    rank: int = LAST,
    choices: type[Any],
    settings_for: Callable[[Any], Settings],
    rematch: Callable[[Session], Settings],
    completed: Callable[[Session, Session], Session],
    line: Callable[[Any, Any], Line | None],
    scene: Callable[[Session, Viewer], Scene],
    history_item: Callable[[Session, Any, Viewer], HistoryItem | None],
) -> GameSpec[Settings, Session]:
    """The game's state is a `TileState`, and its settings have a `tile_set` and an `alphabet`."""
    workshop = library.workshop

    def reads_with(session: AnySession | None) -> Models:
        """Return the game's tile models, or the shipped ones if its tile set has been deleted."""
        if session is None or not isinstance(session.table, TilesTable):
            return load_models()
        tiles = workshop.tile_sets.with_key(session.log.state.settings.tile_set)
        return tiles.models() if tiles else load_models()

    def watcher(manager: SessionOwner) -> BoardWatcher:
        now = manager.snapshot
        return BoardWatcher(manager, reads_with(None if now.is_demo else now.session))

    def keep(source: str, before: Session, after: Session) -> None:
        keep_examples(workshop, source, before.log, after.log, after.notes.to_lift)

    return GameSpec[Settings, Session](
        game=game,
        title=title,
        players=players,
        pitch=pitch,
        needs="Letter tiles",
        rank=rank,
        on_board=True,
        choices=choices,
        settings=settings,
        notes=Notes,
        settings_for=settings_for,
        rematch=rematch,
        first_notes=_first_notes,
        table=partial(TilesTable, line=line),
        commands=(*moving.COMMANDS, *amending.COMMANDS, *commands),
        completed=completed,
        scene=scene,
        history_item=history_item,
        watcher=watcher,
        reads_with=reads_with,
        keep_examples=keep,
    )


def _first_notes(settings: Any, last: AnySession | None) -> Notes:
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
