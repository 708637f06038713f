"""The user's tile sets, a folder each."""

import re
import secrets
import shutil
import string
from contextlib import suppress
from pathlib import Path

from scorekeeper.decks.deck import tidy_name
from scorekeeper.errors import Refused, StoreError
from scorekeeper.retraining.alphabet import tidy_alphabet
from scorekeeper.retraining.tile_set import SET_FILE, TileSet, TileSetInfo
from scorekeeper.storage import saved
from scorekeeper.storage.files import disk_errors

USUAL = "usual"  # the key of the set that a game uses unless it names another
_USUAL = TileSetInfo("My tiles")
_KEY = re.compile(r"[a-z0-9]+")


class TileSets:
    """The default set and the user's own. Names are matched whatever their case."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def all(self) -> list[TileSet]:
        """Return the sets, the default first. Unreadable ones are skipped, to stop no game."""
        found = []
        for key in {USUAL, *(path.parent.name for path in self._folder.glob(f"*/{SET_FILE}"))}:
            with suppress(StoreError):
                found.append(self.with_key(key))
        return sorted(filter(None, found), key=lambda one: (one.key != USUAL, one.name.casefold()))

    def with_key(self, key: str) -> TileSet | None:
        """Return the set, or None if it has been deleted. The key "" means the default set."""
        folder = self._folder / (key := key or USUAL)
        info = saved.read(folder / SET_FILE, TileSetInfo) if _KEY.fullmatch(key) else None
        info = info or (_USUAL if key == USUAL else None)
        return TileSet(folder, info) if info else None

    def open(self, name: str) -> TileSet:
        """Return the set with this name or key, or refuse."""
        if found := self._named(name) or self.with_key(name):
            return found
        names = ", ".join(one.name for one in self.all())
        raise Refused(f"There is no tile set called {tidy_name(name)}: the sets are {names}.")

    def create(self, name: str, alphabet: str = string.ascii_uppercase) -> TileSet:
        if taken := self._named(name):
            raise Refused(f"There is already a tile set called {taken.name}: choose another name.")
        info = TileSetInfo(tidy_name(name), tidy_alphabet(alphabet))
        folder = self._folder / secrets.token_hex(6)
        saved.write(folder / SET_FILE, info)
        return TileSet(folder, info)

    def delete(self, tile_set: TileSet) -> None:
        """Delete the set's folder. For the default set, that only resets it."""
        if tile_set.folder.exists():
            with disk_errors(tile_set.folder):
                shutil.rmtree(tile_set.folder)

    def _named(self, name: str) -> TileSet | None:
        wanted = tidy_name(name).casefold()
        return next((one for one in self.all() if one.name.casefold() == wanted), None)
