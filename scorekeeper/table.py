"""The one owner of the game in progress."""

import threading
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import msgspec

from referee.game import Impossible
from referee.lingo.game import LINGO
from referee.lingo.state import Settings, State
from scorekeeper.errors import Refused, Stale, StoreError
from scorekeeper.lingo.sitting import Notes, Seen, Sitting
from scorekeeper.log import Log
from scorekeeper.store import Store

LONGEST_NAME = 30


@dataclass(frozen=True, eq=False)
class Snapshot:
    sitting: Sitting | None = None
    game_id: int = 0
    is_demo: bool = False
    serial: int = 0  # counts the games that this table has held

    @property
    def revision(self) -> str:
        """Changes with each entry in the log. A request made at another revision is stale."""
        return (
            f"{self.serial}.{self.game_id}.{len(self.sitting.log.entries) if self.sitting else 0}"
        )


class Table:
    """Every change is saved under one lock before anyone is told of it."""

    def __init__(self, store: Store) -> None:
        self._lock = threading.Lock()
        self._lasting = self._store = store
        self.snapshot = Snapshot()
        self.resume()

    def resume(self) -> None:
        """Takes up the last game that was saved, leaving any demo."""
        with self._lock:
            sitting, saved = None, self._lasting.latest_game(LINGO.name, LINGO.actions)
            if saved:
                try:
                    state = LINGO.start(msgspec.json.decode(saved.settings, type=Settings))
                    notes = msgspec.json.decode(saved.notes, type=Notes)
                except msgspec.DecodeError as error:
                    raise StoreError(
                        "The saved game is damaged: move it aside to start afresh."
                    ) from error
                sitting = Sitting(Log(LINGO, state, saved.entries), notes)
            self._seat(self._lasting, sitting, saved.id if saved else 0)

    def start(self, settings: Settings, demo: bool = False) -> None:
        """A demo is kept in memory only, so the real game is still there afterwards."""
        log, notes = Log(LINGO, opening(settings)), Notes()
        with self._lock:
            if (last := self.snapshot.sitting) and not demo and not self.snapshot.is_demo:
                # The last game's tiles may still be lying there, and are nobody's first turn.
                held = last.notes.held | frozenset(last.board.letters)
                notes = Notes(held=held, countdown=last.notes.countdown)
            store = Store(None) if demo else self._lasting
            self._seat(
                store, Sitting(log, notes), store.add_game(LINGO.name, log.opening.settings, notes)
            )

    def change(self, revision: str, step: Callable[[Sitting], Sitting]) -> Snapshot:
        """Raises `Refused` and leaves the game as it was, or saves and publishes the result."""
        with self._lock:
            now = self.snapshot
            if now.sitting is None:
                raise Refused("Start a game first.")
            if revision != now.revision:
                raise Stale
            try:
                after = step(now.sitting)
            except Impossible as error:
                raise Refused(str(error)) from error
            logged = len(now.sitting.log.entries)
            if after.log is not now.sitting.log or after.notes != now.sitting.notes:
                entries = after.log.entries[logged:]
                self._store.save(now.game_id, LINGO.actions, logged, entries, after.notes)
            self.snapshot = replace(now, sitting=after)
            return self.snapshot

    def forget_seen(self) -> None:
        """For when the camera is switched off: its provisional tiles go with it."""
        with self._lock:
            if sitting := self.snapshot.sitting:
                seen = Seen(witnessed=sitting.seen.witnessed)
                self.snapshot = replace(self.snapshot, sitting=replace(sitting, seen=seen))

    def evidence(self, number: int) -> bytes | None:
        with self._lock:
            return self._store.picture(self.snapshot.game_id, number)

    def close(self) -> None:
        with self._lock:
            self._store.close()
            self._lasting.close()

    def _seat(self, store: Store, sitting: Sitting | None, game_id: int) -> None:
        if self._store is not self._lasting:
            self._store.close()
        self._store = store
        self.snapshot = Snapshot(
            sitting, game_id, store is not self._lasting, self.snapshot.serial + 1
        )


def opening(settings: Settings) -> State:
    """Raises `Refused` if no game can start so."""
    try:
        return LINGO.start(replace(settings, players=_tidy_names(settings.players)))
    except Impossible as error:
        raise Refused(str(error)) from error


def _tidy_names(names: Sequence[str]) -> tuple[str, ...]:
    tidied = (" ".join(unicodedata.normalize("NFC", name).split()) for name in names)
    players = tuple(name for name in tidied if name)
    if any(len(name) > LONGEST_NAME for name in players):
        raise Refused(f"Keep each name to {LONGEST_NAME} letters.")
    if len({name.casefold() for name in players}) < len(players):
        raise Refused("Two players have the same name: add an initial to one.")
    return players
