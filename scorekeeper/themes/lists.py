"""The built-in themes, and the lists that the user has added."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from scorekeeper.errors import Refused, StoreError
from scorekeeper.storage.named_files import Named, NamedFiles
from scorekeeper.storage.saved import Damaged
from scorekeeper.themes.list_file import distinct, themes_in, tidy
from scorekeeper.themes.shipped import THEMES

LONGEST_NAME = 60


class _SavedList(Named, frozen=True):
    themes: list[str]


def built_in() -> list[str]:
    return THEMES.read_text("utf-8").splitlines()


class ThemeLists:
    def __init__(self, folder: Path) -> None:
        self._files = NamedFiles(folder, _SavedList)

    def sizes(self) -> dict[str, int]:
        return {one.name: len(one.themes) for one in self._files.readable(_SavedList)}

    def add(self, file_name: str, data: bytes) -> str:
        """Save a file's themes under its name, replacing any such list, and return the name."""
        file = PureWindowsPath(file_name.encode(errors="replace").decode())  # Either slash.
        name = tidy(tidy(file.stem)[:LONGEST_NAME]) or "Themes"
        themes = themes_in(data, is_table=file.suffix.lower() in (".csv", ".tsv"))
        self._files.write(_SavedList(name, themes))
        return name

    def delete(self, name: str) -> None:
        self._files.delete(tidy(name))

    def shuffled(self, first: Sequence[str] = ()) -> tuple[str, ...]:
        """Return the named lists' themes, then the built-in ones, shuffled and without repeats."""
        chosen = (theme for name in first for theme in self._themes(name))
        return tuple(distinct(_shuffled(chosen) + _shuffled(built_in())))

    def _themes(self, name: str) -> list[str]:
        try:
            found = self._files.read(tidy(name))
        except Damaged as error:
            raise StoreError(f"The list “{name}” cannot be read: add it again.") from error
        if found is None:
            raise Refused(f"There is no list of themes called “{name}”.")
        return found.themes


def _shuffled(themes: Iterable[str]) -> list[str]:
    pile = list(themes)
    random.shuffle(pile)
    return pile
