"""Watching a board: when to read it, and when a turn is over."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from scorekeeper.errors import Refused, Stale
from scorekeeper.lingo.closing import closed
from scorekeeper.lingo.seeing import OtherBoard, after_seeing
from scorekeeper.lingo.sitting import Sitting
from scorekeeper.table import Snapshot, Table
from vision.arrays import Picture
from vision.photos import as_jpeg
from vision.stillness import Stillness
from vision.tiles.aim import Trouble, trouble_with
from vision.tiles.follow import Follower
from vision.tiles.grid import Grid
from vision.tiles.inputs import straighten
from vision.tiles.reading import Reading
from vision.video import Frame

# In seconds of the frames' own time.
_SETTLES_IN = 0.2
_REREAD_MOVING = 1.5
_REREAD_STILL = 6.0

_EVIDENCE_PIXELS = 48  # a square


@dataclass(frozen=True)
class Sight:
    """What the camera makes of the table just now."""

    reading: Reading | None = None
    problem: str | None = None
    blind: bool = True  # whether the problem keeps turns from being read
    closes_in: float | None = None  # seconds


class BoardWatcher:
    """For one thread at a time. It changes the game only through the table."""

    def __init__(self, table: Table, follower: Follower) -> None:
        self._table, self._follower = table, follower
        self._stillness = Stillness()
        self._read_at, self._read_for = -_REREAD_STILL, ""
        self._read_while_still = False
        self._counting_from: float | None = None
        self._by_hand: Grid | None = None
        self.sight = Sight()

    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None:
        """`by_hand` is where the players say that the board is."""
        if by_hand is not self._by_hand:
            self._by_hand, self._read_for = by_hand, ""
        area = self.sight.reading.grid.corners if self.sight.reading else None
        if self._stillness.moved(frame, area):
            self._read_while_still, self._counting_from = False, None
        # If the players change something meanwhile, the next frame will allow for it.
        with suppress(Stale):
            if self._read_is_due(frame.time):
                self._look(frame)
            self._count_down(frame)

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        """A photo is a whole turn. Raises `Refused` if nothing can be made of it."""
        self._by_hand = by_hand
        snapshot = self._observe(picture, is_photo=True)
        if self.sight.blind:
            raise Refused(self.sight.problem)
        self._close(snapshot)

    def see_end(self) -> None:
        """The frames have run out, so a turn that was counting down is over."""
        if self.sight.closes_in is not None:
            self._close(self._table.snapshot)

    def _read_is_due(self, now: float) -> bool:
        if now - self._stillness.since < _SETTLES_IN:
            return now - self._read_at >= _REREAD_MOVING
        outdated = not self._read_while_still or self._read_for != self._table.snapshot.revision
        return outdated or now - self._read_at >= _REREAD_STILL

    def _look(self, frame: Frame) -> Snapshot:
        self._read_at = frame.time
        snapshot = self._observe(frame.picture, is_photo=False)
        self._read_for = snapshot.revision
        if not self._read_while_still and frame.time - self._stillness.since >= _SETTLES_IN:
            self._read_while_still, self._counting_from = True, self._stillness.since
        return snapshot

    def _count_down(self, frame: Frame) -> None:
        sitting = self._table.snapshot.sitting
        if sitting is None or not self._may_close(sitting):
            self._counting_from = None
            self.sight = replace(self.sight, closes_in=None)
            return
        if self._counting_from is None:
            self._counting_from = frame.time
        left = self._counting_from + sitting.notes.countdown - frame.time
        self.sight = replace(self.sight, closes_in=max(left, 0))
        if left <= 0:
            snapshot = self._look(frame)  # A last look, in case a tile came in unnoticed.
            if snapshot.sitting and self._may_close(snapshot.sitting):
                self._close(snapshot)

    def _may_close(self, sitting: Sitting) -> bool:
        return self._read_while_still and not self.sight.blind and sitting.closes_itself

    def _close(self, snapshot: Snapshot) -> None:
        self._counting_from, self.sight = None, replace(self.sight, closes_in=None)
        if snapshot.sitting and snapshot.sitting.seen.changed:
            self._read_for = self._table.change(snapshot.revision, closed).revision

    def _observe(self, picture: Picture, is_photo: bool) -> Snapshot:
        snapshot = self._table.snapshot
        board = snapshot.sitting.log.state.board if snapshot.sitting else None
        shape, played = (board.shape, board.letters) if board else ((0, 0), {})
        reading = self._follower.read(picture, shape, played, self._by_hand)
        trouble = trouble_with(picture, reading)
        blind = trouble is not None and trouble.blinds
        if is_photo and trouble is Trouble.HAND:  # No better view is coming.
            blind = False
        problem = trouble.value if trouble else None
        if reading and snapshot.sitting and not blind:
            # Only the squares are kept, since racks and hands are secret.
            evidence = as_jpeg(straighten(picture, reading.grid, _EVIDENCE_PIXELS), quality=70)
            try:
                seeing = partial(after_seeing, reading=reading, picture=evidence)
                snapshot = self._table.change(snapshot.revision, seeing)
            except OtherBoard as error:
                problem, blind = str(error), True
            if self._by_hand and not is_photo and _looks_shifted(snapshot):
                problem, blind = "The board seems to have moved: place its corners again.", True
        self.sight = Sight(reading, problem, blind, self.sight.closes_in)
        return snapshot


def _looks_shifted(snapshot: Snapshot) -> bool:
    """Corners placed by hand stay put, so a bump looks like tiles going here and coming there."""
    seen = snapshot.sitting.seen if snapshot.sitting else None
    return bool(seen and seen.new and len(seen.gone) > 1)
