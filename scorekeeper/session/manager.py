"""The one owner of the game in progress, and of the store."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from referee.core.game import Impossible, Seat
from scorekeeper.errors import Refused, Stale, StoreError
from scorekeeper.session.announcing import announced
from scorekeeper.session.disputes import reviewed
from scorekeeper.session.game_session import AnySession, GameSession
from scorekeeper.session.log import Log
from scorekeeper.session.names import tidy_names
from scorekeeper.session.records import SavedGame, as_json, entry_rows, saved_game
from scorekeeper.session.spec import AnySpec, Snapshot
from scorekeeper.storage.database import EntryRow, GameRow
from scorekeeper.storage.store import Store


class Witness(Protocol):
    """Is told of saved games' changes, under the manager's lock. It must not raise."""

    def changed(self, game: str, spec: AnySpec, before: AnySession, after: AnySession) -> None:
        """Note a saved change. The new entries of `after` still have their pictures."""

    def deleted(self, game: str) -> None: ...


class SessionManager:
    """Every change goes to the store, under one lock, before anyone is told of it."""

    def __init__(
        self, store: Store, specs: Iterable[AnySpec], witness: Witness | None = None
    ) -> None:
        self.lock, self._witness = threading.RLock(), witness
        self._lasting = self._store = store
        self.specs = {spec.game.name: spec for spec in specs}
        self.snapshot = Snapshot(next(iter(self.specs.values())))
        self.resume()

    def resume(self) -> None:
        """Takes up the game that was last open, leaving any demo."""
        with self.lock:
            game_id = self._lasting.last_opened()
            try:
                self._take_up(None if game_id is None else self.saved(game_id))
            except StoreError as error:  # It stays in the history, and other games can be played.
                self._lasting.news = self._lasting.news or str(error)
                self._take_up(None)

    def reopen(self, game_id: int) -> None:
        with self.lock:
            saved = self.saved(game_id)
            self._lasting.mark_opened(game_id)
            self._take_up(saved)

    def opening(self, settings: Any) -> tuple[AnySpec, Any, Log[Any, Any]]:
        """Return the spec, the tidied settings and an empty log, or raise `Refused`."""
        spec = next(spec for spec in self.specs.values() if type(settings) is spec.settings)
        settings = replace(settings, players=tidy_names(settings.players))
        try:
            return spec, settings, Log(spec.game, spec.game.start(settings))
        except Impossible as error:
            raise Refused(str(error)) from error

    def start(self, settings: object, demo: bool = False) -> None:
        """Start a game.

        A demo is kept in memory only, so the real game is still there afterwards.
        """
        spec, settings, log = self.opening(settings)
        with self.lock:
            same_table = not demo and not self.snapshot.is_demo
            notes = spec.first_notes(settings, self.snapshot.session if same_table else None)
            store = Store(None) if demo else self._lasting
            game_id = store.add_game(spec.game.name, as_json(settings), as_json(notes))
            self._seat(store, spec, GameSession(log, notes, spec.table), game_id)

    def change(
        self,
        revision: str,
        step: Callable[[Any], AnySession],
        timeless: bool = False,
        by: Seat | None = None,
    ) -> Snapshot:
        """Save and publish what `tried` gives, or raise `Refused` and leave the game as it was."""
        with self.lock:
            after, now = self.tried(revision, step, timeless, by), self.snapshot
            assert now.session
            self.snapshot = replace(now, session=self._saved(now.session, after))
            return self.snapshot

    def change_now(self, step: Callable[[Any], AnySession]) -> Snapshot:
        """Make a change to the game as it stands, for one who has no screen to be out of date."""
        with self.lock:
            return self.change(self.snapshot.revision, step)

    def tried(
        self,
        revision: str,
        step: Callable[[Any], AnySession],
        timeless: bool = False,
        by: Seat | None = None,
    ) -> AnySession:
        """Return the session after a step and all that follows from it, without keeping it.

        A `timeless` step is good at any revision of the same game. `by` is the seat whose phone
        asked for the change.
        """
        now = self.snapshot
        if (before := now.session) is None:
            raise Refused("Start a game first.")
        if revision != now.revision and not (timeless and revision.startswith(f"{now.key}.")):
            raise Stale
        try:
            after = step(before)
            if after.log is before.log and after.disputes == before.disputes:
                return after
            after = reviewed(now.spec.completed(before, reviewed(after)))
            return after if by is None else announced(before, after, by)
        except Impossible as error:
            raise Refused(str(error)) from error

    def forget_seen(self) -> None:
        """Drop what the camera has seen and the log has not taken, as when it is switched off."""
        with self.lock:
            if session := self.snapshot.session:
                self.snapshot = replace(self.snapshot, session=session.unwatched())

    def evidence(self, number: int, game_id: int | None = None) -> bytes | None:
        """Return an entry's JPEG, from a saved game or else from the one in progress."""
        with self.lock:
            if game_id is None:
                return self._store.picture(self.snapshot.game_id, number)
            return self._lasting.picture(game_id, number)

    def saved_ids(self) -> list[int]:
        with self.lock:
            return self._lasting.game_ids()

    def saved(self, game_id: int) -> SavedGame:
        return saved_game(*self.rows(game_id), self.specs)

    def rows(self, game_id: int) -> tuple[GameRow, list[EntryRow]]:
        with self.lock:
            return self._lasting.game(game_id)

    def add_saved(
        self, row: GameRow, entries: list[EntryRow], pictures: Iterable[tuple[int, bytes]] = ()
    ) -> int:
        """Add a game to the past games, unless it is there already, and return its id."""
        with self.lock:
            return self._lasting.add_whole(row, entries, pictures)

    def delete(self, game_id: int) -> None:
        with self.lock:
            name = self._name(game_id)
            self._lasting.delete(game_id)
            if self._witness and name:
                self._witness.deleted(name)
            if game_id == self.snapshot.game_id and not self.snapshot.is_demo:
                self._take_up(None)

    def close(self) -> None:
        with self.lock:
            self._store.close()
            self._lasting.close()

    def _saved(self, before: AnySession, after: AnySession) -> AnySession:
        if (after.log, after.notes, after.disputes) == (before.log, before.notes, before.disputes):
            return after
        rows = entry_rows(after.log, len(before.log.entries))
        self._store.save(self.snapshot.game_id, rows, as_json(after.notes), as_json(after.disputes))
        is_witnessed = rows and not self.snapshot.is_demo
        if self._witness and is_witnessed and (name := self._name(self.snapshot.game_id)):
            self._witness.changed(name, self.snapshot.spec, before, after)
        return replace(after, log=after.log.without_pictures()) if rows else after

    def _name(self, game_id: int) -> str | None:
        """Return a lasting name for a saved game.

        An id alone comes round again: in a new or mended file, or on another computer.
        """
        with suppress(Refused):
            row, _ = self._lasting.game(game_id)
            return hashlib.sha256(f"{row.id} {row.started} {row.settings}".encode()).hexdigest()[
                :12
            ]
        return None

    def _take_up(self, saved: SavedGame | None) -> None:
        if saved:
            self._seat(self._lasting, saved.spec, saved.session, saved.id)
        else:
            self._seat(self._lasting, self.snapshot.spec, None, 0)

    def _seat(self, store: Store, spec: AnySpec, session: AnySession | None, game_id: int) -> None:
        if self._store is not self._lasting:
            self._store.close()
        self._store = store
        is_demo = store is not self._lasting
        self.snapshot = Snapshot(spec, session, game_id, is_demo, self.snapshot.serial + 1)
