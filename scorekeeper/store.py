"""Saved games, in SQLite. The format is described in docs/architecture.md."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

import msgspec

from referee.game import Action
from scorekeeper.errors import StoreError
from scorekeeper.log import Edit, Entry, Move

FORMAT_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    settings TEXT NOT NULL,
    notes TEXT NOT NULL
);
CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    label TEXT NOT NULL,
    edits TEXT NOT NULL,
    undoes INTEGER,
    picture BLOB,
    PRIMARY KEY (game_id, number)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class SavedGame(Generic[Action]):
    id: int
    settings: str  # JSON
    notes: str  # JSON
    entries: tuple[Entry[Action], ...]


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
        if version == 0:
            self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def add_game(self, game: str, settings: object, notes: object) -> int:
        with self._explained(), self._db:
            query = "INSERT INTO games (game, settings, notes) VALUES (?, ?, ?)"
            game_id = self._db.execute(query, (game, _json(settings), _json(notes))).lastrowid
        assert game_id is not None
        return game_id

    def save(
        self,
        game_id: int,
        kinds: Mapping[str, type[Action]],
        first_number: int,
        entries: Sequence[Entry[Action]],
        notes: object,
    ) -> None:
        """Appends the entries and replaces the notes: all of it, or none."""
        names = {kind: name for name, kind in kinds.items()}
        with self._explained(), self._db:
            self._db.execute("UPDATE games SET notes = ? WHERE id = ?", (_json(notes), game_id))
            for number, entry in enumerate(entries, first_number):
                edits = _json([_edit_as_data(edit, names) for edit in entry.edits])
                self._db.execute(
                    "INSERT INTO entries (game_id, number, label, edits, undoes, picture)"
                    " VALUES (?, ?, ?, ?, ?, ?)",
                    (game_id, number, entry.label, edits, entry.undoes, entry.picture),
                )

    def latest_game(self, game: str, kinds: Mapping[str, type[Action]]) -> SavedGame[Action] | None:
        with self._explained():
            query = "SELECT id, settings, notes FROM games WHERE game = ? ORDER BY id DESC LIMIT 1"
            if not (found := self._db.execute(query, (game,)).fetchone()):
                return None
            game_id, settings, notes = found
            query = "SELECT label, edits, undoes FROM entries WHERE game_id = ? ORDER BY number"
            entries = tuple(
                Entry(
                    label, tuple(_edit(data, kinds) for data in msgspec.json.decode(edits)), undoes
                )
                for label, edits, undoes in self._db.execute(query, (game_id,))
            )
        return SavedGame(game_id, settings, notes, entries)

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
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise StoreError(f"{self._path} is damaged: move it aside to start afresh.") from error


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _edit_as_data(edit: Edit[Action], names: Mapping[type[Action], str]) -> dict[str, object]:
    moves = [
        {"id": m.id, "kind": names[type(m.action)], "action": m.action, "evidence": m.evidence}
        for m in edit.moves
    ]
    return {"replaces": edit.replaces, "moves": moves}


def _edit(data: Mapping[str, Any], kinds: Mapping[str, type[Action]]) -> Edit[Action]:
    moves = (
        Move(move["id"], msgspec.convert(move["action"], kinds[move["kind"]]), move["evidence"])
        for move in data["moves"]
    )
    return Edit(data["replaces"], tuple(moves))
