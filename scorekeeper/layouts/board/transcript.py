"""Scoring a finished recording, with nobody there to tap anything."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from referee.core.board import Board, Square
from referee.core.game import Foul
from referee.core.tile_game import Placement, TileTurn
from scorekeeper.layouts.board.table import AnyBoardSession
from scorekeeper.layouts.board.turns import turn_of
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.spec import AnySpec
from scorekeeper.storage.store import Store
from vision.arrays import Picture
from vision.capture.video import Frame
from vision.errors import NoBoard, VisionError
from vision.motion.registration import steadied
from vision.tiles.aim import is_cut_off
from vision.tiles.models import Models
from vision.tiles.reading import Reading


@dataclass(frozen=True)
class Scored:
    """How the board changed. There is no `turn` if no tiles were added."""

    turn: TileTurn | None
    points: int  # the turn's; with none, what any tiles that were taken back had scored, negated
    fouls: tuple[Foul, ...]
    removed: tuple[Square, ...]
    unsure: tuple[Square, ...]
    picture: Picture
    reading: Reading
    board: Board
    is_cut_off: bool


class Transcriber:
    """A game that is saved nowhere, followed by the same watcher as a live one."""

    def __init__(self, spec: AnySpec, settings: object, models: Models) -> None:
        self._manager = SessionManager(Store(None), [spec])
        self._manager.start(settings)
        self._watcher = BoardWatcher(self._manager, models, attended=False)

    def close(self) -> None:
        self._manager.close()

    def photo(self, picture: Picture) -> Scored:
        before = self._session
        self._watcher.see_photo(picture)
        return self._since(before, picture)

    def video(self, frames: Iterable[Frame]) -> Iterator[tuple[float, Scored]]:
        """Yield each change of the board, with the time at which it was settled."""
        before, frame, saw_board, cut_short = self._session, None, False, None
        try:
            for frame in steadied(frames):
                self._watcher.see_frame(frame)
                saw_board |= self._watcher.reading is not None
                if self._session.log is not before.log:
                    yield frame.time, self._since(before, frame.picture)
                    before = self._session
        except VisionError as error:
            cut_short = error
        self._watcher.see_end()
        if frame and self._session.log is not before.log:
            yield frame.time, self._since(before, frame.picture)
        if cut_short or not saw_board:
            raise cut_short or NoBoard()

    @property
    def _session(self) -> AnyBoardSession:
        assert self._manager.snapshot.session
        return self._manager.snapshot.session

    def _since(self, before: AnyBoardSession, picture: Picture) -> Scored:
        after, reading = self._session, self._watcher.reading
        assert reading
        turn, fouls, kept = None, tuple[Foul, ...](), after.log.state.board
        step = after.log.steps[-1] if after.log.steps else None
        if (
            step
            and isinstance(step.move.action, Placement)
            and step.move.id >= next(before.log.fresh_ids())
        ):
            turn, fouls, kept = turn_of(step), step.verdict.fouls, step.before.board
        removed = before.log.state.board.letters.keys() - kept.letters.keys()
        unsure = after.table.seen.doubtful | {
            t.square for t in (turn.tiles if turn else ()) if not t.sure
        }
        was, now = (sum(session.standing.scores or ()) for session in (before, after))
        board = after.table.board
        return Scored(
            turn,
            turn.score if turn else now - was,
            fouls,
            tuple(sorted(removed)),
            tuple(sorted(unsure)),
            picture,
            reading,
            board,
            is_cut_off(picture, reading, improv=board.shape is None),
        )
