"""Keeping the computer and its screen awake during a game, when nobody touches the keyboard."""

import threading
from time import monotonic

from wakepy import keep

from scorekeeper.session.manager import SessionManager

_CHECK_EVERY = 1.0  # seconds
_ABANDONED_AFTER = 3600  # seconds with no move: longer than a break for dinner


class KeepAwake:
    """Holds off sleep from a thread of its own, since wakepy must let go where it took hold."""

    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._revision, self._changed_at = manager.snapshot.revision, monotonic()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keep-awake", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _is_being_played(self) -> bool:
        snapshot = self._manager.snapshot
        if snapshot.revision != self._revision:
            self._revision, self._changed_at = snapshot.revision, monotonic()
        if snapshot.session is None or snapshot.session.standing.winners is not None:
            return False
        return monotonic() - self._changed_at < _ABANDONED_AFTER

    def _run(self) -> None:
        while not self._stop.wait(_CHECK_EVERY):
            if self._is_being_played():
                # A system with no power manager to ask is played on all the same; `doctor` says so.
                with keep.presenting(on_fail="pass"):
                    while not self._stop.wait(_CHECK_EVERY) and self._is_being_played():
                        pass
