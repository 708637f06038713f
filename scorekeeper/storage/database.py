"""`games.sqlite` itself. The format is described in docs/architecture.md."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from scorekeeper.errors import AlreadyRunning, NewerFormat, Refused, StoreError
from scorekeeper.storage.files import make_folder
from scorekeeper.storage.schema import FORMAT_VERSION, migrate

_WRITE_FAILURES = {
    sqlite3.SQLITE_FULL: ("the disk is full", "free some space"),
    sqlite3.SQLITE_READONLY: ("it is read-only", "allow writing to it and its folder"),
    sqlite3.SQLITE_CANTOPEN: ("it cannot be opened", "free some space or allow writing there"),
}
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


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
    evidence: str
    ruling: str | None
    picture: bytes | None = None


GAME_QUERY = f"SELECT {', '.join(GameRow._fields)} FROM games WHERE id = ?"
ENTRY_QUERY = f"SELECT {', '.join(EntryRow._fields[:-1])} FROM entries WHERE game_id = ?"
PICTURE_QUERY = "SELECT picture FROM entries WHERE game_id = ? AND number = ?"


@dataclass
class HeldGame:
    """A whole game in memory, and how many of its entries have been `written` to the file."""

    row: GameRow
    entries: list[EntryRow]
    written: int = 0
    newly_opened: bool = True


class Damaged(StoreError):
    pass


class Database:
    """The SQLite file, or a database in memory if there is no path. It is not thread-safe."""

    def __init__(self, path: Path | None) -> None:
        self._path, self._has_failed, self._is_damaged = path, False, False
        with self._created_if_missing() as is_new:
            self._connect(is_new)
        with self._store_errors(), self._closed_on_failure():
            if self._db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise self._damaged()
            for query in (GAME_QUERY, ENTRY_QUERY):  # The columns' names have no other check.
                self._db.execute(query, (0,))
            query = "SELECT coalesce(sum(length(picture)), 0) FROM entries"
            (self.picture_bytes,) = self._db.execute(query).fetchone()
        self._stamp = self._stamp_now()

    @property
    def is_suspect(self) -> bool:
        """Whether the file is damaged, or changed behind our back.

        SQLite trusts its cache, and would go on writing to a file that is ruined or gone.
        """
        return self._is_damaged or self._stamp != self._stamp_now()

    def close(self) -> None:
        self._db.close()

    def write(self, games: Iterable[HeldGame]) -> None:
        """Write what the file lacks of these games, atomically. With none, it tests the disk."""
        with self._transaction():
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            added = sum(self._write_game(game) for game in games)
        self.picture_bytes += added

    def add(self, game: HeldGame, pictures: Iterable[tuple[int, bytes]]) -> None:
        """Write what the file lacks of a game and of its numbered pictures, or nothing."""
        query = (
            "UPDATE entries SET picture = ? WHERE game_id = ? AND number = ? AND picture IS NULL"
        )
        with self._transaction():
            added = self._write_game(game)
            for number, jpeg in pictures:
                added += len(jpeg) * self._db.execute(query, (jpeg, game.row.id, number)).rowcount
        self.picture_bytes += added

    def picture_sizes(self) -> dict[int, int]:
        """Return the bytes of pictures in each game that has any, by its id."""
        query = "SELECT game_id, sum(length(picture)) FROM entries GROUP BY game_id"
        with self._store_errors():
            return {game_id: size for game_id, size in self._db.execute(query) if size}

    def delete_pictures(self, game_ids: Iterable[int]) -> None:
        """Delete these games' pictures, and give the space back to the disk."""
        with self._transaction():
            query = "UPDATE entries SET picture = NULL WHERE game_id = ?"
            self._db.executemany(query, [(game_id,) for game_id in game_ids])
        self.picture_bytes = sum(self.picture_sizes().values())
        with suppress(sqlite3.Error):  # With no room to shrink the file, new games reuse its gaps.
            self._db.execute("VACUUM")
        self._stamp = self._stamp_now()

    def delete(self, game_id: int) -> None:
        with self._transaction():
            query = "SELECT coalesce(sum(length(picture)), 0) FROM entries WHERE game_id = ?"
            (freed,) = self._db.execute(query, (game_id,)).fetchone()
            self._db.execute("DELETE FROM entries WHERE game_id = ?", (game_id,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        self.picture_bytes -= freed

    def renumber(self, game_id: int, new_id: int) -> None:
        with self._transaction():
            self._db.execute("UPDATE games SET id = ? WHERE id = ?", (new_id, game_id))
            self._db.execute("UPDATE entries SET game_id = ? WHERE game_id = ?", (new_id, game_id))

    def last_opened(self) -> int | None:
        with self._store_errors():
            query = "SELECT id FROM games ORDER BY opened DESC, id DESC LIMIT 1"
            return next((game_id for (game_id,) in self._db.execute(query)), None)

    def starts(self) -> dict[int, str]:
        """Return when each game began, by its id."""
        with self._store_errors():
            return dict(self._db.execute("SELECT id, CAST(started AS TEXT) FROM games"))

    def notes(self) -> Iterator[str]:
        """Yield every game's notes, the last opened first."""
        with self._store_errors():
            for (game_id,) in self._db.execute("SELECT id FROM games ORDER BY opened DESC"):
                query = "SELECT CAST(notes AS TEXT) FROM games WHERE id = ?"
                yield self._db.execute(query, (game_id,)).fetchone()[0]

    def game(self, game_id: int) -> tuple[GameRow, list[EntryRow]]:
        """Return a game's row and its entries, without their pictures."""
        with self._store_errors():
            if not (found := self._db.execute(GAME_QUERY, (game_id,)).fetchone()):
                raise Refused("That game has been deleted.")
            entries = self._db.execute(f"{ENTRY_QUERY} ORDER BY number", (game_id,))
            return GameRow(*found), [EntryRow(*row) for row in entries]

    def picture(self, game_id: int, number: int) -> bytes | None:
        with self._store_errors():
            found = self._db.execute(PICTURE_QUERY, (game_id, number)).fetchone()
        return found[0] if found else None

    @contextmanager
    def _created_if_missing(self) -> Iterator[bool]:
        """Yield whether the file is new. SQLite itself would make one that anyone may read."""
        if self._path is None or os.path.exists(self._path):
            yield self._path is None
            return
        make_folder(self._path.parent)
        with self._store_errors():
            self._path.touch(0o600)
        try:
            yield True
        except AlreadyRunning:
            raise
        except StoreError:  # Left empty, it would pass for a file that has lost its games.
            with suppress(OSError):
                self._path.unlink()
            raise

    def _connect(self, is_new: bool = False) -> None:
        with self._store_errors():
            self._db = sqlite3.connect(self._path or ":memory:", 0.5, check_same_thread=False)
        self._db.text_factory = decode_leniently
        with self._store_errors(), self._closed_on_failure():
            # The lock lasts until closing, which keeps a second Tableside out of the same game.
            # A commit, even of nothing, would let SQLite touch up a damaged header.
            self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise NewerFormat(
                    f"{self._path} was saved by a newer Tableside: update to open it."
                )
            if version < 1 and not is_new:  # To SQLite, an emptied file is a sound one.
                raise self._damaged()
            # A deleted game's pictures must not linger in free pages, nor in a journal.
            self._db.executescript("PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 0;")
            if version < FORMAT_VERSION:
                migrate(self._db, version)

    def _write_game(self, game: HeldGame) -> int:
        """Write what the file lacks of a game, and return the bytes of pictures added."""
        self._db.execute(
            f"INSERT INTO games ({', '.join(GameRow._fields)}) VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET notes = excluded.notes, disputes = excluded.disputes",
            game.row,
        )
        if game.newly_opened:
            query = "UPDATE games SET opened = (SELECT max(opened) + 1 FROM games) WHERE id = ?"
            self._db.execute(query, (game.row.id,))
        columns, places = ", ".join(EntryRow._fields), ", ?" * len(EntryRow._fields)
        entries = game.entries[game.written :]
        # A commit can be reported as failed and yet have reached the disk.
        query = f"INSERT OR REPLACE INTO entries (game_id, {columns}) VALUES (?{places})"
        self._db.executemany(query, [(game.row.id, *entry) for entry in entries])
        return sum(len(entry.picture or b"") for entry in entries)

    def _stamp_now(self) -> object:
        with suppress(OSError):
            if self._path:
                found = self._path.stat()
                return found.st_ino, found.st_size, found.st_mtime_ns
        return None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            if self._has_failed and self._path:  # A file that was opened read-only stays so.
                self.close()
                self._connect()
            self._has_failed = True
            with self._store_errors(), self._db:
                self._db.execute("BEGIN")
                yield
            self._has_failed = False
        finally:
            self._stamp = self._stamp_now()

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._is_damaged = True
            self.close()
            raise

    @contextmanager
    def _store_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:  # SQLite's own message quotes the rubbish.
            raise self._damaged() from error
        except (OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise AlreadyRunning from error
            if code in _SIGNS_OF_DAMAGE:
                raise self._damaged() from error
            unknown = getattr(error, "strerror", error), "free some disk space or allow writing"
            cause, cure = _WRITE_FAILURES.get(code, unknown)
            raise StoreError(f"Cannot save to {self._path} ({cause}): {cure}.") from error

    def _damaged(self) -> Damaged:
        self._is_damaged = True
        return Damaged(f"{self._path} is damaged.")


def uri_of(path: PurePath) -> str:
    """Return SQLite's URI for a file. It takes no host, so a Windows share's goes in the path."""
    place = path.as_posix()
    return f"file://{'' if place.startswith('/') else '/'}{quote(os.fsencode(place), '/:')}"


def decode_leniently(text: bytes) -> str:
    """Decode with replacement, so that bad bytes in one game do not spoil the whole file."""
    return text.decode(errors="replace")
