"""The deck pictures that saved games show. They are kept apart, so that they outlast the deck."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scorekeeper.spool import Spool

ALBUM_BYTES = 100 * 10**6

_DIGEST = re.compile(r"[0-9a-f]{20}")
_MENTION = re.compile(rf'"({_DIGEST.pattern})"')


def mentioned_in(notes: str) -> list[str]:
    """The digests in a game's notes, each once."""
    return list(dict.fromkeys(_MENTION.findall(notes)))


class Album:
    """Each JPEG is named after its content, so all games with one deck share one copy."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.spool = folder, Spool()

    def keep(self, jpeg: bytes) -> str:
        digest = hashlib.sha256(jpeg).hexdigest()[:20]
        if self.picture(digest) != jpeg:
            self.spool.put(self._folder / f"{digest}.jpg", jpeg)
        return digest

    def picture(self, digest: str) -> bytes | None:
        return self.spool.get(self._folder / f"{digest}.jpg") if _DIGEST.fullmatch(digest) else None

    def prune(self, notes: Iterable[str]) -> None:
        """Keeps what the games' notes mention, the first of them first, while there is room."""
        files = {path.stem: path for path in self._folder.glob("*.jpg")}
        unwanted = {digest: path for digest, path in files.items() if _DIGEST.fullmatch(digest)}
        if not unwanted:
            return
        room = ALBUM_BYTES
        with suppress(OSError):
            for digest in dict.fromkeys(d for text in notes for d in mentioned_in(text)):
                if digest in unwanted and (room := room - unwanted[digest].stat().st_size) >= 0:
                    del unwanted[digest]
            for path in unwanted.values():
                path.unlink()
