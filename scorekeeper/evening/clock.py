"""A turn timer or a chess clock. It follows whose turn it is, and changes nothing in the game."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from referee.core.game import Seat
from scorekeeper.errors import Refused
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.spec import Snapshot
from scorekeeper.storage.versioned import VersionedFile

FORMAT_VERSION = 1
SHORTEST, LONGEST = 5, 3 * 3600  # seconds
_ASLEEP = 10.0  # seconds between two looks, which nobody is charged for


@dataclass(frozen=True)
class Limit:
    per: Literal["turn", "game"]
    seconds: Annotated[int, Meta(ge=SHORTEST, le=LONGEST)]


@dataclass(frozen=True)
class _Saved:
    limit: Limit
    game: str = ""  # that the times are of
    used: Mapping[Seat, float] = field(default_factory=dict)  # seconds
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class Reading:
    """The clock at its last press. A page counts on from there by itself."""

    limit: Limit
    left: Mapping[Seat, float]  # seconds; under 0 once a player is over
    running: Seat | None
    paused: bool
    at: float  # by the clock that was given


class TurnClock:
    """Must be read every few seconds, and after each change that is to press it at once."""

    def __init__(
        self, path: Path, manager: SessionManager, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._file, self._manager, self.now = (
            VersionedFile(path, _Saved, FORMAT_VERSION),
            manager,
            now,
        )
        self._saved, self.pending = self._file.read(), self._file.pending
        self._lock = threading.RLock()
        self._key = ""
        self._turn: tuple[Seat | None, int] = None, 0
        self._running: Seat | None = None
        self._paused = self._awaits_turn = False
        self._pressed_at = self._read_at = now()

    @property
    def limit(self) -> Limit | None:
        return self._saved.limit if self._saved else None

    def set(self, limit: Limit | None) -> None:
        """Start afresh with this limit, which holds for later games too. None puts it away."""
        with self._lock:
            snapshot = self._manager.snapshot
            self._key, self._turn, self._running = snapshot.key, _turn_of(snapshot), None
            self._paused = self._awaits_turn = False
            self._keep(_Saved(limit, self._name_of(snapshot)) if limit else None)

    def pause(self, paused: bool) -> None:
        with self._lock:
            self.read()
            self._paused, self._awaits_turn = paused, False

    def read(self) -> Reading | None:
        """Catch up with the game. Return None with no clock, and while it is nobody's turn."""
        with self._lock:
            snapshot, now = self._manager.snapshot, self.now()
            if self._saved is None:
                return None
            if now - self._read_at > _ASLEEP:
                self._pressed_at += now - self._read_at
            self._read_at, turn = now, _turn_of(snapshot)
            if snapshot.key != self._key:
                self._take_up(snapshot)
            elif turn != self._turn and self._awaits_turn:
                self._paused = self._awaits_turn = False
            is_held = self._paused or (snapshot.session and snapshot.session.disputes)
            running = None if is_held else turn[0]
            if (turn, running) != (self._turn, self._running):
                self._press(is_new_turn=turn != self._turn)
                self._turn, self._running = turn, running
            if turn[0] is None or snapshot.session is None:
                return None
            limit, used = self._saved.limit, self._saved.used
            seats = snapshot.session.standing.seated if limit.per == "game" else (turn[0],)
            left = {seat: round(limit.seconds - used.get(seat, 0), 2) for seat in seats}
            return Reading(limit, left, running, self._paused, self._pressed_at)

    def _take_up(self, snapshot: Snapshot) -> None:
        """Wait for a turn to end, since the players are dealing, or coming back to the table."""
        assert self._saved
        self._press(is_new_turn=False)
        self._key, self._turn, self._running = snapshot.key, _turn_of(snapshot), None
        self._paused = self._awaits_turn = True
        if (name := self._name_of(snapshot)) and name != self._saved.game:
            self._keep(_Saved(self._saved.limit, name))

    def _press(self, is_new_turn: bool) -> None:
        assert self._saved
        used = {**self._saved.used}
        if self._running is not None:
            used[self._running] = used.get(self._running, 0) + self._read_at - self._pressed_at
        self._pressed_at = self._read_at
        used = {} if is_new_turn and self._saved.limit.per == "turn" else used
        if used != self._saved.used:
            self._keep(replace(self._saved, used=used))

    def _name_of(self, snapshot: Snapshot) -> str:
        """Return a name for the game that outlasts a restart; none for a demo."""
        with suppress(Refused):
            if snapshot.session and not snapshot.is_demo:
                return f"{snapshot.game_id} {self._manager.rows(snapshot.game_id)[0].started}"
        return ""

    def _keep(self, saved: _Saved | None) -> None:
        self._saved = saved
        self._file.write(saved)


def _turn_of(snapshot: Snapshot) -> tuple[Seat | None, int]:
    """Return the mover, and for a player alone the number of moves, since the mover stays."""
    if snapshot.session is None or snapshot.is_demo:
        return None, 0
    standing = snapshot.session.standing
    return standing.mover, len(snapshot.session.log.steps) * (len(standing.seated) == 1)
