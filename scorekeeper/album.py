"""The deck pictures that saved games show. They are kept apart, so that they outlast the deck."""

import hashlib
import re
from pathlib import Path

from scorekeeper.files import make_folder, write_whole

_DIGEST = re.compile(r"[0-9a-f]{20}")


class Album:
    """Each JPEG is named after its content, so all games with one deck share one copy."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, jpeg: bytes) -> str:
        digest = hashlib.sha256(jpeg).hexdigest()[:20]
        if self.picture(digest) != jpeg:
            make_folder(self._folder)
            write_whole(self._folder / f"{digest}.jpg", jpeg)
        return digest

    def picture(self, digest: str) -> bytes | None:
        if not _DIGEST.fullmatch(digest):
            return None
        try:
            return (self._folder / f"{digest}.jpg").read_bytes()
        except OSError:
            return None
