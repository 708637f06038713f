"""What is left of a finished game: who played, who won, and its best turns."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from referee.core.game import Seat
from scorekeeper.errors import Refused
from scorekeeper.session.history import told
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.records import SavedGame, saved_game
from scorekeeper.storage.schema import TIME

BEST_TURNS = 5
_LATEST = 40  # games, among which the recent ones are looked for


@dataclass(frozen=True)
class GoodTurn:
    seat: Seat
    points: int
    text: str  # follows the player's name


@dataclass(frozen=True)
class Result:
    title: str  # of the game
    started: datetime
    ended: datetime
    players: tuple[str, ...]
    winners: tuple[Seat, ...]
    points: tuple[int, ...] | None  # None in a game whose totals are no points, but cards or such
    best_turns: tuple[GoodTurn, ...]  # a few of each player's


class Results:
    """Replays a saved game only the first time, and again if it has changed."""

    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._known: dict[int, tuple[object, Result | None]] = {}

    def of(self, game_id: int, ended_since: datetime | None = None) -> Result | None:
        """Return a game's result, or None if it is unfinished, too old, damaged or gone."""
        with suppress(Refused):
            row, entries = self._manager.rows(game_id)
            too_old = ended_since.astimezone(UTC).strftime(TIME) if ended_since else ""
            if not entries or str(entries[-1].made) < too_old:
                return None
            version = row.started, len(entries)  # A log only ever grows.
            if (known := self._known.get(game_id)) is None or known[0] != version:
                saved = saved_game(row, entries, self._manager.specs)
                known = self._known[game_id] = version, _result(saved)
            return known[1]
        return None

    def all(self) -> list[Result]:
        """Return every result, oldest first."""
        return [*filter(None, map(self.of, reversed(self._manager.saved_ids())))]

    def since(self, time: datetime) -> list[Result]:
        """Return the results of the latest games and the open one, if they ended since then."""
        now, ids = self._manager.snapshot, self._manager.saved_ids()[:_LATEST]
        if now.session and not now.is_demo and now.game_id not in ids:
            ids.append(now.game_id)
        return [result for game_id in reversed(ids) if (result := self.of(game_id, time))]


def _result(saved: SavedGame) -> Result | None:
    standing, counts_points = saved.session.standing, saved.spec.on_board
    if standing.winners is None:
        return None
    return Result(
        saved.spec.title,
        saved.started,
        saved.session.log.entries[-1].made,
        standing.players,
        standing.winners,
        standing.scores if counts_points else None,
        tuple(_best_turns(saved)) if counts_points else (),
    )


def _best_turns(saved: SavedGame) -> Iterator[GoodTurn]:
    turns = [
        GoodTurn(item.line.seat, item.points, item.line.text)
        for item in told(saved.session)
        if item.line.seat is not None and item.points and item.points > 0
    ]
    turns.sort(key=lambda turn: -turn.points)
    for seat in range(len(saved.session.standing.players)):
        yield from [turn for turn in turns if turn.seat == seat][:BEST_TURNS]
