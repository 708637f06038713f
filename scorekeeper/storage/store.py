"""Saved games. If a write fails, the game goes on in memory and is written later."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper.errors import AlreadyRunning, NewerFormat, Refused, StoreError
from scorekeeper.storage import salvage
from scorekeeper.storage.database import Damaged, Database, EntryRow, GameRow, HeldGame
from scorekeeper.storage.schema import TIME

ASK_EVERY = 300 * 10**6  # bytes of saved pictures, at which the host is offered a clear-out
WAITING_PICTURES = 100 * 10**6  # bytes held while nothing can be saved; past this the oldest go
_CLOSING = "Tableside is closing: start it again, and the game will go on."


class Store:
    """Holds in memory the game in play, and any other that is not fully written yet.

    With no path, everything is kept in memory.
    """

    def __init__(self, path: Path | None) -> None:
        self._path, self._lock = path, threading.RLock()
        self._file: Database | None = None
        self._held: dict[int, HeldGame] = {}  # in the order of opening
        self._highest_id, self._is_closed = 0, False
        self.problem: str | None = None  # why nothing is being saved
        self.news: str | None = None  # of damage that has been dealt with
        self.pictures_lost = 0  # while they waited for the disk
        try:
            self._hold_last_opened(self._open())
        except (AlreadyRunning, NewerFormat):
            raise
        except StoreError as error:
            self.problem = str(error)
        self._write()
        self._least_picture_bytes = self.picture_bytes

    @property
    def picture_bytes(self) -> int:
        file = self._file
        return file.picture_bytes if file else 0

    @property
    def is_crowded(self) -> bool:
        """Whether the pictures have grown past a multiple of `ASK_EVERY` since Tableside began."""
        return self.picture_bytes // ASK_EVERY > self._least_picture_bytes // ASK_EVERY

    def catch_up(self) -> None:
        """Writes what is waiting. Call it every few seconds."""
        with self._lock:
            if self.problem or (self._file and self._file.is_suspect):
                self._write(reopen=True)

    def close(self) -> None:
        with self._lock:
            if not self._is_closed:
                self.catch_up()
            if self._file:
                self._file.close()
            self._file, self._is_closed = None, True

    def add_game(self, game: str, settings: str, notes: str) -> int:
        with self._lock:
            game_id = self._highest_id = self._highest_id + 1
            row = GameRow(game_id, game, datetime.now(UTC).strftime(TIME), settings, notes, "[]")
            self._held[game_id] = HeldGame(row, [])
            self._write()
            return game_id

    def add_whole(
        self, row: GameRow, entries: list[EntryRow], pictures: Iterable[tuple[int, bytes]]
    ) -> int:
        """Add a game from elsewhere to the past games, and return its id.

        One that is there already only regains the pictures that it lacks. This does not wait for
        the disk, since the pictures may not fit in memory.
        """
        with self._lock:
            self.catch_up()
            if self.problem:
                raise StoreError(self.problem)
            if known := self._find(row, entries):
                row, entries = self.game(known)[0], []
            else:
                self._highest_id += 1
                row = row._replace(id=self._highest_id)
            self._database().add(HeldGame(row, entries, newly_opened=False), pictures)
            return row.id

    def save(self, game_id: int, entries: Iterable[EntryRow], notes: str, disputes: str) -> None:
        """Appends the entries and replaces the rest. If that fails, `problem` says why."""
        with self._lock:
            game = self._hold(game_id)
            game.row = game.row._replace(notes=notes, disputes=disputes)
            game.entries += entries
            self._write()

    def mark_opened(self, game_id: int) -> None:
        with self._lock:
            self._hold(game_id).newly_opened = True
            self._write()

    def delete(self, game_id: int) -> None:
        """Delete a game. A failure is raised, not deferred: a game that seems gone must be gone."""
        with self._lock:
            self.catch_up()
            if game_id in (file := self._database()).starts():
                file.delete(game_id)
            self._held.pop(game_id, None)
            self._least_picture_bytes = min(self._least_picture_bytes, self.picture_bytes)

    def oldest_pictures(self) -> dict[int, int]:
        """Return the oldest games that hold half of all pictures, as bytes by id, oldest first.

        The game in play is never among them.
        """
        with self._lock:
            sizes, chosen, total = self._database().picture_sizes(), {}, 0
            for game_id in reversed(self.game_ids()):
                if (
                    game_id in sizes
                    and game_id not in self._held
                    and 2 * total < self.picture_bytes
                ):
                    chosen[game_id] = sizes[game_id]
                    total += sizes[game_id]
            return chosen

    def delete_pictures(self, game_ids: Iterable[int]) -> None:
        with self._lock:
            self.catch_up()
            self._database().delete_pictures(game_ids)
            self._least_picture_bytes = self.picture_bytes

    def last_opened(self) -> int | None:
        """Return the id of the game to resume, and hold it in memory from now on."""
        with self._lock, suppress(StoreError):
            if not self._held:
                self._hold_last_opened(self._database())
            return next(reversed(self._held), None)
        return None

    def game_ids(self) -> list[int]:
        """Return every game's id, newest first."""
        starts = self._starts()
        return sorted(starts, key=lambda game_id: (str(starts[game_id]), game_id), reverse=True)

    def game(self, game_id: int) -> tuple[GameRow, list[EntryRow]]:
        with self._lock:
            if game := self._held.get(game_id):
                return game.row, list(game.entries)
            return self._database().game(game_id)

    def picture(self, game_id: int, number: int) -> bytes | None:
        with self._lock:
            if (game := self._held.get(game_id)) and game.written <= number < len(game.entries):
                return game.entries[number].picture
            return self._database().picture(game_id, number)

    def all_notes(self) -> Iterator[str]:
        """Yield each game's notes, last opened first. Raises `StoreError` if any may be lost."""
        with self._lock:
            if self.problem or (self._path and salvage.damaged_copies(self._path)):
                raise StoreError("Some saved games cannot be read.")
            yield from self._database().notes()

    def _find(self, row: GameRow, entries: list[EntryRow]) -> int | None:
        """Return the id of a game that is this one, move for move."""
        for game_id, started in self._starts().items():
            if started == row.started:
                ours, our_entries = self.game(game_id)
                if (ours.settings, our_entries) == (row.settings, entries):
                    return game_id
        return None

    def _starts(self) -> dict[int, str]:
        with self._lock:
            starts = {game_id: game.row.started for game_id, game in self._held.items()}
            with suppress(StoreError):
                starts = self._database().starts() | starts
        return starts

    def _hold(self, game_id: int) -> HeldGame:
        if (game := self._held.pop(game_id, None)) is None:
            row, entries = self._database().game(game_id)
            game = HeldGame(row, entries, written=len(entries))
        self._held[game_id] = game
        return game

    def _hold_last_opened(self, file: Database) -> None:
        if (game_id := file.last_opened()) is not None:
            self._hold(game_id).newly_opened = False

    def _database(self) -> Database:
        if self._file is None:
            raise StoreError(self.problem or _CLOSING)
        return self._file

    def _write(self, reopen: bool = False) -> None:
        """Write the held games. Retrying a file that would not open is slow, and needs `reopen`."""
        if self._is_closed:  # There will be no later chance.
            raise StoreError(_CLOSING)
        try:
            if self._file.is_suspect if self._file else reopen:
                self._open()
            self._database().write(self._held.values())
        except StoreError as error:
            self.problem = str(error)
            self._drop_excess_pictures()
            return
        self.problem = None
        self._held = dict(list(self._held.items())[-1:])
        for game in self._held.values():
            game.entries[game.written :] = map(_without_picture, game.entries[game.written :])
            game.written, game.newly_opened = len(game.entries), False

    def _drop_excess_pictures(self) -> None:
        room = WAITING_PICTURES
        for game in reversed(self._held.values()):
            for number in reversed(range(game.written, len(game.entries))):
                if (jpeg := game.entries[number].picture) and (room := room - len(jpeg)) < 0:
                    game.entries[number] = _without_picture(game.entries[number])
                    self.pictures_lost += 1

    def _open(self) -> Database:
        if self._file:
            self._file.close()
        self._file = None
        if self._path:
            salvage.finish_mending(self._path)
        try:
            file = Database(self._path)
        except Damaged:
            assert self._path
            self.news = salvage.mend(self._path)
            file = Database(self._path)
        try:
            self._reconcile(file)
        except Refused:
            file.close()
            raise
        self._file = file
        return file

    def _reconcile(self, file: Database) -> None:
        """Compare the held games with a reopened file. Where they differ, keep both versions."""
        starts = file.starts()
        self._highest_id = max([self._highest_id, *starts])
        for game_id, game in self._held.items():
            game.written, game.newly_opened = 0, True
            if game_id not in starts:
                continue
            row, entries = file.game(game_id)
            is_same = (row.started, row.settings) == (game.row.started, game.row.settings)
            if is_same and entries == [
                _without_picture(entry) for entry in game.entries[: len(entries)]
            ]:
                game.written = len(entries)
            else:
                self._highest_id += 1
                file.renumber(game_id, self._highest_id)


def _without_picture(entry: EntryRow) -> EntryRow:
    return entry._replace(picture=None)
