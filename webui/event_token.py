"""The token that lets other programs read the stream of events, and nothing else."""

import secrets
from contextlib import suppress
from pathlib import Path

from scorekeeper.storage.files import disk_errors, make_folder, write_whole


class EventToken:
    """It is read from its file each time, so that a command can revoke it during a game."""

    def __init__(self, home: Path) -> None:
        self._path = home / "events-token"

    def issued(self) -> str:
        """Return the token, which is made if there is none."""
        if not (token := self._saved()):
            make_folder(self._path.parent)
            write_whole(self._path, token := secrets.token_urlsafe(32).encode(), private=True)
        return token.decode(errors="replace")

    def revoke(self) -> None:
        with disk_errors(self._path):
            self._path.unlink(missing_ok=True)

    def admits(self, offered: str) -> bool:
        token = self._saved()
        return bool(token) and secrets.compare_digest(offered.encode(errors="replace"), token)

    def _saved(self) -> bytes:
        with suppress(OSError):
            return self._path.read_bytes().strip()
        return b""
