"""Small JSON files that carry a format version."""

from pathlib import Path
from typing import Generic, Protocol, TypeVar

import msgspec

from scorekeeper.storage.pending_writes import PendingWrites


class _Versioned(Protocol):
    @property
    def format(self) -> int: ...


_Content = TypeVar("_Content", bound=_Versioned)


class VersionedFile(Generic[_Content]):
    """A file that only its owner can read, and that no game waits for.

    One that a newer Tableside saved is neither read nor changed.
    """

    def __init__(self, path: Path, kind: type[_Content], version: int) -> None:
        self.path, self._kind, self._version = path, kind, version
        self.pending = PendingWrites(private=True)

    @property
    def is_newer(self) -> bool:
        try:
            return bool(msgspec.json.decode(self.path.read_bytes())["format"] > self._version)
        except (OSError, ValueError, LookupError, TypeError):
            return False

    def read(self) -> _Content | None:
        """Return what the file holds, or None if it is missing, damaged or newer."""
        try:
            content = msgspec.json.decode(self.path.read_bytes(), type=self._kind)
        except (OSError, ValueError):
            return None
        return content if content.format == self._version else None

    def write(self, content: _Content | None) -> None:
        """Save it now if the disk allows, and otherwise later. None deletes the file."""
        if not self.is_newer:
            self.pending.put(self.path, None if content is None else msgspec.json.encode(content))
