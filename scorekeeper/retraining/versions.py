"""The models that one deck or tile set has had, which is in use, and the gate's last report."""

import secrets
import shutil
import threading
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.storage import saved
from scorekeeper.storage.files import disk_errors, make_folder
from vision.files import move

_KEPT = 4
_LOCK = threading.RLock()


class Figures(msgspec.Struct, frozen=True, order=True):
    """A model's errors, ordered so that less is better. `strained` only breaks a tie."""

    mistakes: int = 0
    strained: int = 0  # on dim, blurred copies of the same photos


class Miss(msgspec.Struct, frozen=True):
    example: str
    file: str  # in the folder of misses
    caption: str


class Report(msgspec.Struct, frozen=True):
    old: Figures
    new: Figures
    things: int  # tiles or cards that were marked
    pictures: int
    whole_sources: bool  # no game had pictures on both sides
    misses: tuple[Miss, ...]  # of the better model
    made: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))
    drawn: int = 0  # pictures that were tested on too, and are no examples

    @property
    def is_better(self) -> bool:
        return self.new < self.old


class Version(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")]  # of its folder
    learnt: tuple[str, ...]  # the ids of the examples
    imported: bool = False
    made: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))


class History(saved.Saved, frozen=True):
    past: tuple[Version, ...] = ()  # oldest first; the last is in use, and with none, the shipped
    rolled_back: tuple[Version, ...] = ()  # the last can be put back
    report: Report | None = None
    learnt_elsewhere: frozenset[str] = frozenset()  # examples that were under a dataset's `train`

    @property
    def in_use(self) -> Version | None:
        return self.past[-1] if self.past else None


class Versions:
    """One write of `models.json` switches models, so a run that is killed switches nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder / "models", folder / "models.json"

    @property
    def history(self) -> History:
        return saved.read(self._path, History) or History()

    @property
    def folder_in_use(self) -> Path | None:
        version = self.history.in_use
        return self._folder / version.name if version else None

    def adopt(
        self, models: Path, report: Report | None, learnt: tuple[str, ...], imported: bool
    ) -> None:
        version = Version(secrets.token_hex(6), learnt, imported)
        with _LOCK:
            past = (*self.history.past, version)[-_KEPT:]
            make_folder(self._folder)
            with disk_errors(self._folder):
                move(models, self._folder / version.name)
            saved.write(self._path, replace(self.history, past=past, rolled_back=(), report=report))
            for folder in self._folder.iterdir():
                if folder.name not in {kept.name for kept in past}:
                    shutil.rmtree(folder, ignore_errors=True)

    def refuse(self, report: Report) -> None:
        with _LOCK:
            saved.write(self._path, replace(self.history, report=report))

    def note_learnt_elsewhere(self, ids: Iterable[str]) -> None:
        with _LOCK:
            now = self.history
            if (noted := now.learnt_elsewhere.union(ids)) != now.learnt_elsewhere:
                saved.write(self._path, replace(now, learnt_elsewhere=noted))

    def roll_back(self) -> None:
        with _LOCK:
            now = self.history
            if not now.past:
                raise Refused("The shipped model is in use, so there is nothing to roll back.")
            undone = (*now.rolled_back, now.past[-1])
            saved.write(self._path, replace(now, past=now.past[:-1], rolled_back=undone))

    def put_back(self) -> None:
        with _LOCK:
            now = self.history
            if not now.rolled_back:
                raise Refused("No model has been rolled back.")
            past = (*now.past, now.rolled_back[-1])
            saved.write(self._path, replace(now, past=past, rolled_back=now.rolled_back[:-1]))
