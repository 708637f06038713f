"""The deck pictures that saved games show. They are kept apart, so that they outlast the deck."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scorekeeper.storage.pending_writes import PendingWrites

_DIGEST = re.compile(r"[0-9a-f]{20}")
_MENTION = re.compile(rf'"({_DIGEST.pattern})"')


def mentioned_in(notes: str) -> list[str]:
    """Return the digests in a game's notes, each once."""
    return list(dict.fromkeys(_MENTION.findall(notes)))


class Album:
    """Each JPEG is named after its content, so all games with one deck share one copy."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.pending = folder, PendingWrites()

    def keep(self, jpeg: bytes) -> str:
        digest = hashlib.sha256(jpeg).hexdigest()[:20]
        if self.picture(digest) != jpeg:
            self.pending.put(self._folder / f"{digest}.jpg", jpeg)
        return digest

    def picture(self, digest: str) -> bytes | None:
        return (
            self.pending.get(self._folder / f"{digest}.jpg") if _DIGEST.fullmatch(digest) else None
        )

    def prune(self, notes: Iterable[str]) -> None:
        """Delete the pictures that none of these games' notes mention."""
        files = [path for path in self._folder.glob("*.jpg") if _DIGEST.fullmatch(path.stem)]
        if not files:
            return
        wanted = {digest for text in notes for digest in mentioned_in(text)}
        with suppress(OSError):
            for path in files:
                if path.stem not in wanted:
                    path.unlink()
