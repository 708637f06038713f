"""The deck pictures that saved games show. They are kept apart, so that they outlast the deck."""

import hashlib
import re
from pathlib import Path

from scorekeeper.decks.shelf import write_deck_file
from scorekeeper.errors import StoreError

_DIGEST = re.compile(r"[0-9a-f]{20}")


class Album:
    """Each JPEG is named after its content, so all games with one deck share one copy."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, jpeg: bytes) -> str:
        digest = hashlib.sha256(jpeg).hexdigest()[:20]
        if self.picture(digest) != jpeg:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise StoreError(f"{self._folder} cannot be written ({error.strerror}).") from error
            write_deck_file(self._folder / f"{digest}.jpg", jpeg)
        return digest

    def picture(self, digest: str) -> bytes | None:
        if not _DIGEST.fullmatch(digest):
            return None
        try:
            return (self._folder / f"{digest}.jpg").read_bytes()
        except OSError:
            return None
