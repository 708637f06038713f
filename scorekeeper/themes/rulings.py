"""The table's votes on theme claims, which overrule the judge from then on."""

import threading
from dataclasses import dataclass, replace
from pathlib import Path

from scorekeeper.storage.versioned import VersionedFile
from scorekeeper.themes.table import plain

FORMAT_VERSION = 1


@dataclass(frozen=True)
class ThemeRuling:
    vote: str  # names the vote, so that Undo can take it back
    theme: str
    play: str
    fits: bool

    @property
    def reason(self) -> str:
        return "the table upheld it before" if self.fits else "the table voted it down before"


@dataclass(frozen=True)
class _Saved:
    rulings: tuple[ThemeRuling, ...] = ()  # the oldest first
    format: int = FORMAT_VERSION


class ThemeRulings:
    """The latest vote on a theme and a play holds. Case, accents and spaces make no difference."""

    def __init__(self, home: Path) -> None:
        self._file = VersionedFile(home / "theme-rulings.json", _Saved, FORMAT_VERSION)
        self._lock, self.pending = threading.Lock(), self._file.pending
        self._use(self._file.read() or _Saved())

    def find(self, theme: str, play: str) -> ThemeRuling | None:
        return self._latest.get(_key(theme, play))

    def remember(self, ruling: ThemeRuling) -> None:
        self._replace(ruling.vote, ruling)

    def forget(self, vote: str) -> None:
        self._replace(vote)

    def _replace(self, vote: str, *new: ThemeRuling) -> None:
        with self._lock:
            rulings = (*(old for old in self._saved.rulings if old.vote != vote), *new)
            if rulings != self._saved.rulings:
                self._use(replace(self._saved, rulings=rulings))
                self._file.write(self._saved)

    def _use(self, saved: _Saved) -> None:
        self._saved, self._latest = saved, {_key(r.theme, r.play): r for r in saved.rulings}


def _key(theme: str, play: str) -> tuple[str, str]:
    return "".join(plain(theme).split()), "".join(plain(play).split())
