"""The labelled pictures of one deck or tile set: a JPEG and a JSON file for each."""

import hashlib
import re
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Generic, Literal, TypeAlias, TypeVar

import msgspec

from scorekeeper.errors import Refused, StoreError
from scorekeeper.storage import saved
from scorekeeper.storage.files import disk_errors, make_folder, write_whole
from vision.arrays import Picture
from vision.capture.photos import open_photo
from vision.labels import CardLabels, TileLabels

MOST_EXAMPLES, MOST_BYTES = 500, 100 * 10**6

Labels = TypeVar("Labels", TileLabels, CardLabels)
Origin: TypeAlias = Literal["game", "alphabet", "teaching", "photo", "imported"]

_ID = re.compile(r"[a-z0-9]+(-[0-9]+)?")
_LOCK = threading.RLock()


class Example(saved.Saved, Generic[Labels], frozen=True):
    id: str  # its game or photo, then a number if that has several
    origin: Origin
    labels: Labels
    settled: bool = False  # the user, or a search for taught pictures, has been over its labels
    made: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))

    @property
    def source(self) -> str:
        return self.id.partition("-")[0]


def game_source(name: str) -> str:
    return f"game{name}"


def photo_source(content: bytes) -> str:
    """Return a photo's id, a digest, so that one added twice is never both learnt and tested."""
    return f"photo{hashlib.sha256(content).hexdigest()[:12]}"


class Examples(Generic[Labels]):
    def __init__(self, folder: Path, kind: type[Example[Labels]]) -> None:
        self._folder, self.misses = folder / "examples", folder / "misses"
        self._kind: type[Example[Labels]] = kind

    def all(self) -> list[Example[Labels]]:
        """Return the examples, oldest first. An unreadable one is skipped, and not deleted."""
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(StoreError):
                if (example := self.find(path.stem)) and example.id == path.stem:
                    found.append(example)
        return sorted(found, key=lambda example: (example.made, example.id))

    def __len__(self) -> int:
        return len([*self._folder.glob("*.json")])

    def find(self, id: str) -> Example[Labels] | None:
        return saved.read(self._folder / f"{id}.json", self._kind) if _ID.fullmatch(id) else None

    def get(self, id: str) -> Example[Labels]:
        if (example := self.find(id)) is None:
            raise Refused("That example has been dropped.")
        return example

    def path(self, example: Example[Labels]) -> Path:
        return self._folder / f"{example.id}.jpg"

    def picture(self, example: Example[Labels]) -> Picture:
        return open_photo(self.path(example), str(self.path(example)))

    def size(self) -> int:
        return sum(size for _, size in self._pictures())

    def add(self, example: Example[Labels], jpeg: bytes) -> None:
        """Save an example. Past the cap the oldest are dropped, those from games first."""
        with _LOCK:
            make_folder(self._folder)
            write_whole(self.path(example), jpeg, private=True)
            try:
                saved.write(self._folder / f"{example.id}.json", example)
            except StoreError:
                if self.find(example.id) is None:
                    self.drop(example.id)
                raise
            pictures = self._pictures()
            count, total = len(pictures), sum(size for _, size in pictures)
            for id, size in pictures:
                if id != example.id and (count > MOST_EXAMPLES or total > MOST_BYTES):
                    self.drop(id)
                    count, total = count - 1, total - size

    def relabel(self, id: str, change: Callable[[Labels], Labels]) -> None:
        with _LOCK:
            example = self.get(id)
            changed = msgspec.structs.replace(example, labels=change(example.labels), settled=True)
            saved.write(self._folder / f"{id}.json", changed)

    def drop(self, id: str) -> None:
        """Delete an example, and the close-ups of it in the last report."""
        if _ID.fullmatch(id):
            with _LOCK, disk_errors(self._folder):
                own = [self._folder / f"{id}.json", self._folder / f"{id}.jpg"]
                for path in own + list(self.misses.glob(f"{id}.*")):
                    path.unlink(missing_ok=True)

    def drop_source(self, source: str) -> None:
        for id in {path.stem for path in self._folder.glob(f"{source}-*")}:
            self.drop(id)

    def clear(self) -> None:
        with _LOCK, disk_errors(self._folder):
            for folder in (self._folder, self.misses):
                if folder.exists():
                    shutil.rmtree(folder)

    def _pictures(self) -> list[tuple[str, int]]:
        """Return each picture's id and bytes, in the order in which they would be dropped."""
        found = []
        for path in self._folder.glob("*.jpg"):
            with suppress(OSError):
                stat, is_from_game = path.stat(), path.stem.startswith("game")
                found.append((not is_from_game, stat.st_mtime, stat.st_size, path.stem))
        return [(id, size) for *_, size, id in sorted(found)]
