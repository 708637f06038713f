"""The built-in themes, and the lists that the user has added."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import msgspec

from scorekeeper.errors import Refused, StoreError
from scorekeeper.storage.files import make_folder, write_whole
from scorekeeper.themes.list_file import LARGEST_LIST, distinct, themes_in, tidy
from scorekeeper.themes.shipped import THEMES

__all__ = ["LARGEST_LIST", "ThemeLists", "built_in"]

FORMAT = 1
LONGEST_NAME = 60


class _Versioned(msgspec.Struct):
    format: int


class _SavedList(_Versioned):
    name: str
    themes: list[str]


def built_in() -> list[str]:
    return THEMES.read_text("utf-8").splitlines()


class ThemeLists:
    """One JSON file for each list. Names that differ only in case are the same list."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def sizes(self) -> dict[str, int]:
        """Count each list's themes. Unreadable lists are left out, so that none stops a game."""
        sizes = {}
        for path in self._folder.glob("*.json"):
            with suppress(Refused):
                saved = _read(path, path.name)
                sizes[saved.name] = len(saved.themes)
        return {name: sizes[name] for name in sorted(sizes, key=str.casefold)}

    def add(self, file_name: str, data: bytes) -> str:
        """Save a file's themes under its name, replacing any such list, and return the name."""
        file = PureWindowsPath(file_name.encode(errors="replace").decode())  # Either slash.
        name = tidy(tidy(file.stem)[:LONGEST_NAME]) or "Themes"
        themes = themes_in(data, is_table=file.suffix.lower() in (".csv", ".tsv"))
        path = self._path(name)
        _refuse_newer(path, name)
        make_folder(self._folder)
        write_whole(path, msgspec.json.encode(_SavedList(FORMAT, name, themes)))
        return name

    def delete(self, name: str) -> None:
        path = self._path(name)
        _refuse_newer(path, name)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"The list could not be deleted: {error.strerror}.") from error

    def shuffled(self, first: Sequence[str] = ()) -> tuple[str, ...]:
        """Return the named lists' themes, then the built-in ones, shuffled and without repeats."""
        chosen = (theme for name in first for theme in _read(self._path(name), name).themes)
        return tuple(distinct(_shuffled(chosen) + _shuffled(built_in())))

    def _path(self, name: str) -> Path:
        """Name the file by a digest, since a list's name may hold any character."""
        digest = hashlib.sha256(tidy(name).casefold().encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:16]}.json"


def _shuffled(themes: Iterable[str]) -> list[str]:
    pile = list(themes)
    random.shuffle(pile)
    return pile


def _read(path: Path, name: str) -> _SavedList:
    _refuse_newer(path, name)
    try:
        return msgspec.json.decode(path.read_bytes(), type=_SavedList)
    except FileNotFoundError as error:
        raise Refused(f"There is no list of themes called “{name}”.") from error
    except (OSError, ValueError) as error:
        raise StoreError(f"The list “{name}” cannot be read: add it again.") from error


def _refuse_newer(path: Path, name: str) -> None:
    with suppress(OSError, ValueError):
        if msgspec.json.decode(path.read_bytes(), type=_Versioned).format > FORMAT:
            raise StoreError(
                f"The list “{name}” was saved by a newer Tableside: upgrade to use it."
            )
