"""Which names in saved games belong to one person. The games themselves are never changed."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.evening.results import Result
from scorekeeper.session.names import tidy_names
from scorekeeper.storage.versioned import VersionedFile

FORMAT_VERSION = 1


@dataclass(frozen=True)
class _Saved:
    aliases: Mapping[str, str] = field(default_factory=dict)  # from a folded name as it was typed
    format: int = FORMAT_VERSION


class People:
    def __init__(self, path: Path) -> None:
        self._file, self._lock = VersionedFile(path, _Saved, FORMAT_VERSION), threading.Lock()
        self._aliases, self.pending = (self._file.read() or _Saved()).aliases, self._file.pending

    def name(self, typed: str) -> str:
        """Return what the player who was typed in under this name is called now."""
        return self._aliases.get(typed.casefold(), typed)

    def key(self, typed: str) -> str:
        """Return what all the names of one person have in common."""
        return self.name(typed).casefold()

    def rename(self, old: str, new: str, results: Iterable[Result]) -> None:
        """Call a player by a new name. If it is another player's, the two become one."""
        if not (names := tidy_names([new])):
            raise Refused("Type the new name first.")
        with self._lock:
            both, typed = {old.casefold(), names[0].casefold()}, set[str]()
            for result in results:
                theirs = [name for name in result.players if self.key(name) in both]
                if len({*map(self.key, theirs)}) > 1:
                    raise Refused(f"{old} and {names[0]} have played each other, so they are two.")
                typed |= {name.casefold() for name in theirs}
            if not any(self.key(name) == old.casefold() for name in typed):
                raise Refused("There is no such player.")
            self._keep({**self._aliases, **dict.fromkeys(typed, names[0])})

    def separate(self, typed: str) -> None:
        """Give the games played under a name back to that name."""
        with self._lock:
            self._keep({old: new for old, new in self._aliases.items() if old != typed.casefold()})

    def _keep(self, aliases: Mapping[str, str]) -> None:
        if self._file.is_newer:
            raise Refused(f"{self._file.path} was saved by a newer Tableside: update first.")
        self._aliases = aliases
        self._file.write(_Saved(aliases))
