"""The shipped editions, by language, and those that the user has made."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from referee.core.edition import Edition, Letter
from referee.core.game import Impossible
from scorekeeper import typing_in
from scorekeeper.decks.deck import tidy_name
from scorekeeper.errors import Refused
from scorekeeper.storage.named_files import Named, NamedFiles
from vision.assets import shipped

USUAL = "en"
_SHIPPED = shipped("scorekeeper/_editions", "datasets/editions")


class _SavedEdition(Named, frozen=True):
    blanks: int
    letters: tuple[Letter, ...]
    board: tuple[str, ...]


@cache
def built_in() -> dict[str, Edition]:
    """Return the shipped editions by their language codes, English first."""
    paths = sorted(_SHIPPED.glob("*.json"), key=lambda path: (path.stem != USUAL, path.stem))
    return {path.stem: msgspec.json.decode(path.read_bytes(), type=Edition) for path in paths}


class Editions:
    def __init__(self, folder: Path) -> None:
        self._files = NamedFiles(folder, _SavedEdition)

    def all(self) -> dict[str, Edition]:
        """Return the shipped editions by code, then the user's sound ones by name."""
        found = dict(built_in())
        for name in self._files.names():
            with suppress(Refused):
                found[name] = self.open(name)
        return found

    def open(self, name: str) -> Edition:
        """Return the edition with this code or name, or refuse."""
        if edition := _shipped(name):
            return edition
        if (own := self._files.read(name)) is None:
            names = ", ".join([*built_in(), *self._files.names()])
            raise Refused(f"There is no edition called {tidy_name(name)}: there are {names}.")
        return _checked(own.name, own.letters, own.blanks, own.board)

    def save(self, edition: Edition) -> Edition:
        """Keep an edition, in place of any of that name, and return it as tidied."""
        letters = (one._replace(symbol=typing_in.capitals(one.symbol)) for one in edition.letters)
        kept = _checked(tidy_name(edition.name), letters, edition.blanks, edition.board)
        if _shipped(kept.name):
            raise Refused(f"{kept.name} is built in: give your edition another name.")
        self._files.write(_SavedEdition(kept.name, kept.blanks, kept.letters, kept.board))
        return kept

    def delete(self, name: str) -> None:
        self._files.delete(name)


def _shipped(name: str) -> Edition | None:
    names = ((one, (code, one.name.casefold())) for code, one in built_in().items())
    return next((edition for edition, known_as in names if name.casefold() in known_as), None)


def _checked(name: str, letters: Iterable[Letter], blanks: int, board: tuple[str, ...]) -> Edition:
    edition = Edition(name, tuple(letters), blanks, board)
    try:
        edition.check()
    except Impossible as error:
        raise Refused(str(error)) from error
    return edition
