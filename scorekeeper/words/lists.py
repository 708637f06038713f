"""The shipped word list, and those that the user has added."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from scorekeeper.decks.deck import LONGEST_NAME, tidy_name
from scorekeeper.errors import Refused, StoreError
from scorekeeper.storage import saved
from scorekeeper.storage.named_files import Named, NamedFiles
from scorekeeper.words.list_file import words_in
from vision.assets import shipped
from vision.tiles.accents import parts

BUILT_IN = "Moby (English)"
_SHIPPED = shipped("scorekeeper/_words", "datasets/words") / "moby-crosswords.txt"


class _SavedList(Named, frozen=True):
    words: str  # in capitals, a line each


@dataclass(frozen=True)
class WordList:
    name: str
    _lines: bytes = field(repr=False)  # searched as they are: a set would take ten times the memory

    def has(self, word: str) -> bool:
        return f"\n{word.upper()}\n".encode() in self._lines


class WordLists:
    def __init__(self, folder: Path) -> None:
        self._files = NamedFiles(folder, _SavedList)

    def names(self) -> list[str]:
        return [BUILT_IN, *self._files.names()]

    def add(self, file_name: str, data: bytes) -> tuple[str, int]:
        """Save a file's words under its name, replacing any such list. Return the name and size."""
        name = tidy_name(PureWindowsPath(file_name).stem.strip()[:LONGEST_NAME] or "Words")
        if name.casefold() == BUILT_IN.casefold():
            raise Refused(f"{BUILT_IN} is built in: give the file another name.")
        words = words_in(data)
        self._files.write(_SavedList(name, "\n".join(words)))
        return name, len(words)

    def delete(self, name: str) -> None:
        self._files.delete(name)

    def open(self, name: str, alphabet: tuple[str, ...]) -> WordList | None:
        """Return a list as these tiles spell it, or None if it is gone or cannot be read."""
        with suppress(OSError, StoreError):
            path = _SHIPPED if name == BUILT_IN else self._files.path(name)
            return _loaded(name, path, path.stat().st_mtime_ns, alphabet) if name else None
        return None


@lru_cache(maxsize=2)
def _loaded(name: str, path: Path, _changed: int, alphabet: tuple[str, ...]) -> WordList | None:
    if path == _SHIPPED:
        words = path.read_text("utf-8").upper()
    elif own := saved.read(path, _SavedList):
        words = own.words
    else:
        return None
    # An accent that the tiles lack is dropped, as French is played.
    for letter in set(words) - set(alphabet):
        words = words.replace(letter, {"Œ": "OE", "Æ": "AE"}.get(letter, parts(letter)[0]))
    return WordList(name, f"\n{words}\n".encode())
