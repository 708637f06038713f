"""Watching the tiles: when to read them, and when a turn is over."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NoReturn

import numpy as np

from referee.core.board import in_one_line
from scorekeeper.errors import Question, Refused, Stale
from scorekeeper.layouts.board.closing import check_no_dispute, closed
from scorekeeper.layouts.board.moving import ScorePhoto
from scorekeeper.layouts.board.seeing import OtherBoard, after_seeing
from scorekeeper.layouts.board.table import AnyBoardSession
from scorekeeper.layouts.board.turns import lay_of
from scorekeeper.session.evidence import AnyEvidence, Evidence
from scorekeeper.session.spec import SessionOwner, Snapshot
from scorekeeper.session.watching import Sight
from vision.arrays import Picture, Square
from vision.capture.photos import as_jpeg
from vision.capture.video import Frame
from vision.motion.hands import Hands
from vision.motion.stillness import LONGEST_GAP
from vision.tiles.aim import Trouble, trouble_with
from vision.tiles.cover import ARM_WAIT, Cover
from vision.tiles.follow import Follower
from vision.tiles.grid import Grid
from vision.tiles.improv import CrosswordFollower
from vision.tiles.inputs import straighten
from vision.tiles.models import Models
from vision.tiles.reading import Reading

# In seconds of the frames' own time.
_SETTLES_IN = 0.05  # one frame
_REREAD_MOVING = 1.5
_REREAD_STILL = 6.0
_REREAD_COVERED = 0.4  # A slow hand seems to settle again and again.
_STIRRING_FOR, _STIRRING_GAP, _STILL_GAP = 0.5, 0.09, 0.29
_IDLE_AFTER, _IDLE_GAP = 2.0, 0.59  # No hand lays a tile and leaves sooner.
_PATIENCE = 8.0

_SHAKING = "The camera keeps moving: stand it on something firm."
_RESTLESS = "Something keeps moving over the board: keep it clear, or tap Done."

_ALL_OVER = 0.3  # of the picture
_A_TILE = 0.002  # of the board: about half a square of a usual one
_A_HAND = 2.5  # squares around new tiles
_EVIDENCE_PIXELS = 48  # a square


class BoardWatcher:
    """For one thread at a time. It changes the game only through its owner."""

    def __init__(self, manager: SessionOwner, models: Models, attended: bool = True) -> None:
        """`attended` is whether anyone is there to tap Done."""
        self._manager, self._attended = manager, attended
        self._board, self._crossword = Follower(models), CrosswordFollower(models)
        self._hands = Hands(ARM_WAIT)
        self._motion, self._moved_at = self._hands.motion, 0.0
        self._cover = Cover(self._hands)
        self._read_at, self._read_for = -_REREAD_STILL, ""
        self._read_while_still = self._covered = False
        self._clear_since: float | None = None  # with no hand over the board, and the same tiles
        self._waited_until = 0.0  # when the game last had no turn that could close
        self._closed_at = ""  # the revision after the last turn that closed by itself
        self._seen_until = 0.0  # when the board was last read with no hand over it
        self._side: float | None = None  # of the arm that last laid tiles
        self._was_reached = False  # by any arm, since then
        self._changed_at = self._steady_at = 0.0  # of the open turn's tiles, and of the camera
        self._by_hand: Grid | None = None
        self.reading: Reading | None = None
        self.sight = Sight()

    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None:
        if by_hand is not self._by_hand:
            self._by_hand, self._read_for = by_hand, ""
        self._feel(frame)
        # If the players change something meanwhile, the next frame will allow for it.
        with suppress(Stale):
            if self._read_is_due(frame.time):
                self._look(frame)
            self._count_down(frame)
        problem = self._why_it_waits(frame.time)
        self.sight = replace(self.sight, problem=problem, frame_gap=self._frame_gap(frame.time))

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        if before := _on_board(self._manager.snapshot):
            # After a vote, nothing would close the turn that the photo showed.
            check_no_dispute(before)
            if self._attended:
                before = _on_board(
                    self._manager.change(self._manager.snapshot.revision, _witnessed)
                )
        self._by_hand = by_hand
        snapshot = self._observe(picture, None)
        if self.sight.blind:
            raise Refused(self.sight.problem or "There are no tiles in that picture.")
        if self._attended and before and (after := _on_board(snapshot)) and after.table.seen.gone:
            self._ask_if_earlier(snapshot, before, after)
        self._close(snapshot)

    def see_end(self) -> None:
        """Close a turn that was counting down, now that the frames have run out."""
        if self.sight.closes_in is not None:
            self._close(self._manager.snapshot)

    def _ask_if_earlier(
        self, snapshot: Snapshot, before: AnyBoardSession, after: AnyBoardSession
    ) -> NoReturn:
        """Set aside a photo that lacks played tiles: it is most likely an earlier turn's."""
        assert self.reading
        assert after.table.seen.photo
        seen = replace(before.table.seen, doubted=(self.reading, after.table.seen.photo))
        self._manager.change(
            snapshot.revision, lambda now: replace(now, seen=seen, notes=before.notes)
        )
        letters = ", ".join(
            after.table.board.letters[square] for square in sorted(after.table.seen.gone)
        )
        raise Question(
            f"That photo lacks {letters}, so it may be an earlier turn's. Were they taken back?",
            {"Yes, score this photo": ScorePhoto()},
        )

    def _feel(self, frame: Frame) -> None:
        """Note what has stirred over the board, which is cheaper than reading it.

        Anything that stirs is worth another reading, but only an arm starts the countdown again:
        the rest may be a shadow's edge or the focus.
        """
        has_gap = not 0 <= frame.time - self._motion.time < LONGEST_GAP
        self._hands.see(frame)
        board = self.reading.grid.corners if self.reading else None
        if has_gap or self._motion.last_moved(board, _A_TILE) > self._moved_at:
            self._moved_at, self._read_while_still = frame.time, False
        if has_gap or board is None or self._hands.move_over(board):
            self._clear_since, self._read_while_still, self._was_reached = None, False, True

    def _frame_gap(self, now: float) -> float:
        """Return the seconds until the next frame: few while tiles may show, many while idle."""
        still_for = now - self._moved_at
        if still_for < _STIRRING_FOR:
            return _STIRRING_GAP
        idle = still_for > _IDLE_AFTER and self.sight.closes_in is None and not self._covered
        return _IDLE_GAP if idle else _STILL_GAP

    def _why_it_waits(self, now: float) -> str | None:
        """Return what is wrong with the view, or else what has long kept the turn from closing."""
        problem = None if self.sight.problem in (_SHAKING, _RESTLESS) else self.sight.problem
        session = _on_board(self._manager.snapshot)
        if self._motion.last_moved(share=_ALL_OVER) < now - _REREAD_MOVING:
            self._steady_at = now
        if now - self._steady_at > _PATIENCE / 2:
            return _SHAKING
        if session is None or now - self._waited_until < _PATIENCE:
            return problem
        is_stuck = now - self._changed_at > max(_PATIENCE, session.notes.countdown + 2)
        return _RESTLESS if is_stuck and not self.sight.blind else problem

    def _read_is_due(self, now: float) -> bool:
        if now - self._moved_at < _SETTLES_IN:
            return now - self._read_at >= _REREAD_MOVING
        if self._covered and now - self._read_at < _REREAD_COVERED:
            return False
        outdated = not self._read_while_still or self._read_for != self._manager.snapshot.revision
        return outdated or now - self._read_at >= _REREAD_STILL

    def _look(self, frame: Frame) -> Snapshot:
        self._read_at, before = frame.time, _changes(self._manager.snapshot)
        snapshot = self._observe(frame.picture, frame.time)
        if not self.sight.blind:
            snapshot, self._seen_until = self._with_side(snapshot, before), frame.time
        self._read_for = snapshot.revision
        self._read_while_still = frame.time - self._moved_at >= _SETTLES_IN
        if _changes(snapshot) != before:
            self._changed_at = frame.time
        if self.sight.blind:
            self._clear_since = None
        elif self._clear_since is None or _changes(snapshot) != before:
            self._clear_since = max(self._moved_at, frame.time - _REREAD_COVERED)
        return snapshot

    def _with_side(self, snapshot: Snapshot, before: frozenset[Square]) -> Snapshot:
        """Note the side of the arm that laid the open turn's first tiles."""
        session, reading = _on_board(snapshot), self.reading
        if not session or not reading:
            return snapshot
        squares = [tile.square for tile in session.table.seen.new if tile.square not in before]
        if not squares:
            return snapshot
        rows, cols = np.subtract(squares, reading.origin).T
        area = reading.grid.around(reading.grid.centres[rows, cols].mean(axis=0), _A_HAND)
        last = session.table.last_lay
        # With no arm seen, more of the last word was there before, and has only now been read.
        if self._was_reached or not (last and in_one_line({*squares, *lay_of(last).letters})):
            self._side = self._hands.side_reaching(area, self._seen_until - _REREAD_MOVING)
        first, self._was_reached = session.table.seen.side, False
        side = self._side if first is None else first
        return self._manager.change(
            snapshot.revision, lambda now: replace(now, seen=replace(now.table.seen, side=side))
        )

    def _count_down(self, frame: Frame) -> None:
        left = self._seconds_left(self._manager.snapshot, frame.time)
        self.sight = replace(self.sight, closes_in=left)
        if left == 0:
            snapshot = self._look(frame)  # A last look, in case a tile came in unnoticed.
            if self._seconds_left(snapshot, frame.time) == 0:
                self._close(snapshot)

    def _seconds_left(self, snapshot: Snapshot, now: float) -> float | None:
        """Return the time until the open turn closes by itself, or None if it is not going to."""
        session = _on_board(snapshot)
        if (
            session is None
            or not session.table.closes_itself
            or (self._attended and session.table.may_be_a_rack)
        ):
            self._waited_until = now
            return None
        if self._clear_since is None:
            return None
        since = max(self._clear_since, self._waited_until)
        return max(0, since + session.notes.countdown - now)

    def _close(self, snapshot: Snapshot) -> None:
        self._clear_since, self.sight = None, replace(self.sight, closes_in=None)
        if (session := _on_board(snapshot)) and session.table.seen.changed:
            closing = partial(closed, may_go_on=snapshot.revision == self._closed_at)
            self._read_for = self._manager.change(snapshot.revision, closing).revision
            self._closed_at = self._read_for

    def _observe(self, picture: Picture, time: float | None) -> Snapshot:
        """Read a picture, and update what the session has seen. A photo has no `time`."""
        snapshot, is_photo, hand = self._manager.snapshot, time is None, None
        session = _on_board(snapshot)
        improv = session is not None and session.table.board.shape is None
        reading = self.reading = self._read(picture, session)
        if reading and time is not None:
            played = session.log.state.board.letters if session else {}
            hand = self._cover.has_hand(Frame(picture, time), reading, played)
        trouble = trouble_with(picture, reading, improv=improv, hand=hand)
        self._covered = bool(hand)
        if session and trouble is Trouble.NO_TILES and not session.table.board.letters:
            self.sight = Sight()  # An empty table is how a game starts.
            return self._manager.change(snapshot.revision, _on_empty_table)
        # After a photo no better view is coming.
        blind = trouble is not None and trouble.blinds and not (is_photo and trouble.is_hand)
        problem = trouble.value if trouble else None
        if reading and session and session.log.state.left is None and not blind:
            try:
                seeing = partial(after_seeing, reading=reading, photo=_photo(picture, reading))
                snapshot = self._manager.change(snapshot.revision, seeing)
            except OtherBoard as error:
                problem, blind = str(error), True
            if self._by_hand and not improv and not is_photo and _looks_shifted(snapshot):
                problem, blind = "The board seems to have moved: place its corners again.", True
        grid = reading.grid if reading else None
        self.sight = replace(self.sight, grid=grid, problem=problem, blind=blind)
        return snapshot

    def _read(self, picture: Picture, session: AnyBoardSession | None) -> Reading | None:
        if session is None:
            return self._board.read(picture, (0, 0), (), self._by_hand)
        board = session.log.state.board
        if board.shape:
            sure = {
                s: tile.letter for s, tile in session.table.laid.items() if tile.sure or tile.told
            }
            return self._board.read(
                picture, board.shape, board.letters, self._by_hand, sure, board.origin
            )
        # A first word that has to go back is all there is to know the crossword by.
        known = board.letters or {tile.square: tile.letter for tile in session.notes.to_lift}
        return self._crossword.read(picture, known)


def _on_board(snapshot: Snapshot) -> AnyBoardSession | None:
    return snapshot.session if snapshot.spec.on_board else None


def _changes(snapshot: Snapshot) -> frozenset[Square]:
    session = _on_board(snapshot)
    return session.table.seen.changed if session else frozenset()


def _photo(picture: Picture, reading: Reading) -> AnyEvidence:
    """Return a picture of the squares alone, since racks and hands are secret."""
    jpeg = as_jpeg(straighten(picture, reading.grid, _EVIDENCE_PIXELS), quality=70)
    return Evidence(squares=(*reading.origin, *reading.shape), jpeg=jpeg)


def _witnessed(session: AnyBoardSession) -> AnyBoardSession:
    """Mark every tile that a camera read as one that it can miss, even after a restart."""
    read = {square for square, tile in session.table.laid.items() if not tile.told}
    return replace(
        session, seen=replace(session.table.seen, witnessed=session.table.seen.witnessed | read)
    )


def _on_empty_table(session: AnyBoardSession) -> AnyBoardSession:
    return replace(session.unwatched(), notes=replace(session.notes, to_lift=()))


def _looks_shifted(snapshot: Snapshot) -> bool:
    """Return whether the board seems to have been bumped.

    Corners placed by hand stay put, so a bump looks like tiles going here and coming there.
    """
    session = _on_board(snapshot)
    return bool(session and session.table.seen.new and len(session.table.seen.gone) > 1)
