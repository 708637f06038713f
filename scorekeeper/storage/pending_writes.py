"""Small files that a game must not wait for. What the disk refuses is held, and tried again."""

import threading
import time
from contextlib import suppress
from pathlib import Path

from scorekeeper.errors import StoreError
from scorekeeper.storage.files import disk_errors, make_folder, write_whole
from vision.files import sync_folder

_ABANDONED_AFTER = 3600  # seconds; until then another command may be writing it


class PendingWrites:
    def __init__(self, private: bool = False) -> None:
        self._private, self._lock = private, threading.RLock()
        self._waiting: dict[Path, bytes | None] = {}

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting)

    def put(self, path: Path, data: bytes | None) -> None:
        """Write the file now if possible, and otherwise later. None deletes it."""
        with self._lock, suppress(StoreError):
            self._waiting[path] = data
            if data is None:
                with disk_errors(path):
                    path.unlink(missing_ok=True)
                sync_folder(path.parent)
            else:
                make_folder(path.parent)
                write_whole(path, data, private=self._private)
            del self._waiting[path]

    def get(self, path: Path) -> bytes | None:
        with self._lock, suppress(OSError):
            return self._waiting[path] if path in self._waiting else path.read_bytes()
        return None

    def catch_up(self) -> None:
        with self._lock:
            for path, data in list(self._waiting.items()):
                self.put(path, data)


def sweep_partial_files(folder: Path) -> None:
    """Deletes what `write_whole` was in the middle of when the program was killed."""
    with suppress(OSError):
        for path in folder.rglob(".*.partial"):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()
