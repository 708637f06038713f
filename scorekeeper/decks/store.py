"""The saved decks. Each is one file, replaced whole, so an interrupted change loses nothing."""

import secrets
import shutil
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scorekeeper.decks import deck_file
from scorekeeper.decks.deck import Deck, tidy_name
from scorekeeper.decks.deck_file import SUFFIX, BadDeckFile
from scorekeeper.errors import Refused
from scorekeeper.storage.files import disk_errors, make_folder, write_whole
from scorekeeper.storage.home import home
from vision.assets import shipped

STARTER = "Starter"  # the built-in deck
RESERVED = ("standard", "uno")

_SHIPPED = shipped("scorekeeper/_decks", "datasets/starter-deck")


class NoSuchDeck(Refused):
    pass


@dataclass(frozen=True)
class Entry:
    path: Path
    name: str  # of a file that cannot be opened, its key
    built_in: bool
    pictures: int = 0
    pictures_per_card: int = 0
    error: str | None = None

    @property
    def key(self) -> str:
        """An id that opens the deck just as its name does, and survives a renaming."""
        return self.path.stem


class DeckStore:
    """The built-in decks and the user's. A name, in any case, or a key identifies one."""

    def __init__(self, folder: Path | None = None, built_in: Sequence[Path] | None = None) -> None:
        self._folder = folder or home() / "decks"
        self._built_in = sorted(_SHIPPED.glob(f"*{SUFFIX}")) if built_in is None else built_in
        self._lock = threading.RLock()
        self._opened: dict[Path, tuple[bytes, Deck]] = {}  # Decks hold their embeddings.

    def entries(self) -> list[Entry]:
        own = [_entry(path, False) for path in self._folder.glob(f"*{SUFFIX}")]
        own.sort(key=lambda entry: entry.name.casefold())
        return own + [_entry(path, True) for path in self._built_in]

    def entry(self, name: str) -> Entry:
        if found := self._find(name):
            return found
        _refuse_reserved(name)
        names = ", ".join(entry.name for entry in self.entries())
        advice = f"the decks are {names}" if names else "teach it first"
        raise NoSuchDeck(f"There is no deck called {tidy_name(name)}: {advice}.")

    def open(self, name: str) -> Deck:
        with self._lock:
            path = self.entry(name).path
            data = read_deck_file(path)
            if path not in self._opened or self._opened[path][0] != data:
                self._opened[path] = data, deck_file.unpacked(data, str(path))
            return self._opened[path][1]

    def retraining_folder(self, name: str) -> Path:
        """Return the folder of the deck's examples and models, which is deleted with it."""
        return self._folder / self.entry(name).key

    def last_changes(self) -> frozenset[tuple[Path, int]]:
        """Return a value that changes with any deck or its model in use, quickly enough to poll."""
        changes = set()
        for path in (*self._folder.glob(f"*{SUFFIX}"), *self._folder.glob("*/models.json")):
            with suppress(OSError):
                changes.add((path, path.stat().st_mtime_ns))
        return frozenset(changes)

    def to_teach(self, name: str, pictures_per_card: int | None = None) -> Deck:
        """Return the user's deck of this name, or else a new one that is not saved yet."""
        if not self._find(name):
            return Deck(self._free(name), pictures_per_card or 2)
        self._own(name)
        deck = self.open(name)
        if pictures_per_card not in (None, deck.pictures_per_card):
            kind = "one picture" if deck.pictures_per_card == 1 else "two pictures"
            raise Refused(f"{deck.name} has {kind} a card: delete it first, or use another name.")
        return deck

    def create(self, name: str, pictures_per_card: int) -> None:
        """Save an empty deck. Refuses a name that is taken."""
        with self._lock:
            self.save(Deck(self._free(name), pictures_per_card))

    def save(self, deck: Deck) -> None:
        """Save the deck, replacing any of the same name."""
        with self._lock:
            if self._find(deck.name):
                self._write(self._own(deck.name).path, deck)
            else:
                path = self._folder / f"{secrets.token_hex(6)}{SUFFIX}"
                self._write(path, replace(deck, name=self._free(deck.name)))

    def edit(self, name: str, change: Callable[[Deck], Deck]) -> Deck:
        """Open, change and save a deck under the lock, so that no other thread's change is lost."""
        with self._lock:
            path = self._own(name).path
            deck = change(self.open(name))
            self._write(path, deck)
            return deck

    def rename(self, name: str, new_name: str) -> Deck:
        with self._lock:
            own = self._own(name)
            new_name = tidy_name(new_name) if self._find(new_name) == own else self._free(new_name)
            return self.edit(name, lambda deck: replace(deck, name=new_name))

    def delete(self, name: str) -> None:
        with self._lock, disk_errors(self._folder):
            path = self._own(name).path
            shutil.rmtree(self.retraining_folder(name), ignore_errors=True)
            path.unlink()
            self._opened.pop(path, None)

    def export(self, name: str) -> bytes:
        return deck_file.packed(self.open(name))

    def import_(self, data: bytes, label: str, name: str | None = None) -> Deck:
        """Add the deck in a file, never replacing one. `label` names the file in messages."""
        deck = deck_file.unpacked(data, label)
        with self._lock:
            deck = replace(deck, name=self._free(deck.name if name is None else name))
            self.save(deck)
        return deck

    def _find(self, name: str) -> Entry | None:
        wanted = tidy_name(name).casefold()
        named = (e for e in self.entries() if wanted in (e.name.casefold(), e.key.casefold()))
        return next(named, None)

    def _own(self, name: str) -> Entry:
        entry = self.entry(name)
        if entry.built_in:
            raise Refused(
                f"{entry.name} is built in and cannot be changed: "
                "export it, and import it under another name."
            )
        return entry

    def _free(self, name: str) -> str:
        _refuse_reserved(name)
        if taken := self._find(name):
            raise Refused(f"There is already a deck called {taken.name}: choose another name.")
        return tidy_name(name)

    def _write(self, path: Path, deck: Deck) -> None:
        data = deck_file.packed(deck)
        make_folder(self._folder)
        write_whole(path, data)
        self._opened[path] = data, deck


def read_deck_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadDeckFile(f"{path} is not a file: name an exported deck.")
        if path.stat().st_size > deck_file.MOST_BYTES:
            raise BadDeckFile(f"{path} is too large to be a deck.")
        return path.read_bytes()
    except OSError as error:
        raise BadDeckFile(f"{path} cannot be read ({error.strerror}).") from error


def _entry(path: Path, built_in: bool) -> Entry:
    try:
        manifest = deck_file.manifest_of(read_deck_file(path), str(path))
    except BadDeckFile as error:
        return Entry(path, path.stem, built_in, error=str(error))
    return Entry(path, manifest.name, built_in, len(manifest.pictures), manifest.pictures_per_card)


def _refuse_reserved(name: str) -> None:
    if (name := tidy_name(name).casefold()) in RESERVED:
        raise Refused(
            f"The name {name} is kept for cards that are read with nothing taught: "
            "use a deck of another name here."
        )
