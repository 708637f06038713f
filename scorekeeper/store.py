"""Saved games, in SQLite. The format is described in docs/architecture.md."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import Refused, StoreError
from scorekeeper.schema import FORMAT_VERSION, migrate

_NEXT_OPENED = "(SELECT coalesce(max(opened), 0) + 1 FROM games)"


class GameRow(NamedTuple):
    id: int
    game: str
    started: str
    settings: str
    notes: str
    disputes: str


class EntryRow(NamedTuple):
    number: int
    made: str
    label: str
    edits: str
    undoes: int | None
    scope: str
    ruling: str | None
    picture: bytes | None = None


class Store:
    """Kept in memory if there is no path. Its owner lets in one thread at a time."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        with self._explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:", timeout=0.5, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        # The lock lasts until closing, which keeps a second Tableside out of the same game.
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StoreError(f"{self._path} was saved by a newer Tableside: update to open it.")
        # A deleted game's pictures must not linger in free pages, nor in a journal that is kept.
        self._db.executescript("PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 0;")
        if version < FORMAT_VERSION:
            migrate(self._db, version)

    def close(self) -> None:
        self._db.close()

    def add_game(self, game: str, settings: str, notes: str) -> int:
        query = (
            f"INSERT INTO games (game, settings, notes, opened) VALUES (?, ?, ?, {_NEXT_OPENED})"
        )
        with self._explained(), self._db:
            game_id = self._db.execute(query, (game, settings, notes)).lastrowid
        assert game_id is not None
        return game_id

    def save(self, game_id: int, entries: Iterable[EntryRow], notes: str, disputes: str) -> None:
        """Appends the entries and replaces the rest: all of it, or none."""
        columns, places = ", ".join(EntryRow._fields), ", ?" * len(EntryRow._fields)
        with self._explained(), self._db:
            query = "UPDATE games SET notes = ?, disputes = ? WHERE id = ?"
            self._db.execute(query, (notes, disputes, game_id))
            query = f"INSERT INTO entries (game_id, {columns}) VALUES (?{places})"
            self._db.executemany(query, [(game_id, *entry) for entry in entries])

    def mark_opened(self, game_id: int) -> None:
        with self._explained(), self._db:
            self._db.execute(f"UPDATE games SET opened = {_NEXT_OPENED} WHERE id = ?", (game_id,))

    def delete(self, game_id: int) -> None:
        with self._explained(), self._db:
            self._db.execute("DELETE FROM entries WHERE game_id = ?", (game_id,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def last_opened(self) -> int | None:
        with self._explained():
            query = "SELECT id FROM games ORDER BY opened DESC, id DESC LIMIT 1"
            return next((game_id for (game_id,) in self._db.execute(query)), None)

    def game_ids(self) -> list[int]:
        """Newest first."""
        with self._explained():
            return [n for (n,) in self._db.execute("SELECT id FROM games ORDER BY id DESC")]

    def game(self, game_id: int) -> tuple[GameRow, list[EntryRow]]:
        """Its entries come without their pictures."""
        with self._explained():
            query = f"SELECT {', '.join(GameRow._fields)} FROM games WHERE id = ?"
            if not (found := self._db.execute(query, (game_id,)).fetchone()):
                raise Refused("That game has been deleted.")
            columns = ", ".join(EntryRow._fields[:-1])
            query = f"SELECT {columns} FROM entries WHERE game_id = ? ORDER BY number"
            return GameRow(*found), [EntryRow(*row) for row in self._db.execute(query, (game_id,))]

    def picture(self, game_id: int, number: int) -> bytes | None:
        with self._explained():
            query = "SELECT picture FROM entries WHERE game_id = ? AND number = ?"
            found = self._db.execute(query, (game_id, number)).fetchone()
        return found[0] if found else None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                message = "Tableside is already running: use its page, or close it first."
            else:
                message = (
                    f"Cannot save to {self._path} ({error}): free some disk space or allow writing."
                )
            raise StoreError(message) from error
        except sqlite3.DatabaseError as error:
            raise StoreError(f"{self._path} is damaged: move it aside to start afresh.") from error
