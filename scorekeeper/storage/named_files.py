"""A folder of JSON files that the user knows by name."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from scorekeeper.errors import StoreError
from scorekeeper.storage import saved
from scorekeeper.storage.files import disk_errors


class Named(saved.Saved, frozen=True):
    name: str


_Named = TypeVar("_Named", bound=Named)
_Part = TypeVar("_Part", bound=Named)


class NamedFiles(Generic[_Named]):
    """Names that differ only in case are the same. A file of a newer format is never touched."""

    def __init__(self, folder: Path, kind: type[_Named]) -> None:
        self._folder, self._kind = folder, kind

    def names(self) -> list[str]:
        return [one.name for one in self.readable(Named)]

    def readable(self, kind: type[_Part]) -> list[_Part]:
        """Return this much of each file, by name. The rest are left out, and so stop no game."""
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(StoreError):
                found += [one for one in [saved.read(path, kind)] if one]
        return sorted(found, key=lambda one: one.name.casefold())

    def read(self, name: str) -> _Named | None:
        return saved.read(self.path(name), self._kind)

    def write(self, value: _Named) -> None:
        self._refuse_newer(value.name)
        saved.write(self.path(value.name), value)

    def delete(self, name: str) -> None:
        self._refuse_newer(name)
        with disk_errors(self.path(name)):
            self.path(name).unlink(missing_ok=True)

    def path(self, name: str) -> Path:
        """Return a name's file, which is called by a digest since a name may hold anything."""
        digest = hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:16]}.json"

    def _refuse_newer(self, name: str) -> None:
        with suppress(saved.Damaged):
            saved.read(self.path(name), Named)
