"""A match: one game played again and again, until someone has enough wins or points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper.errors import Refused, Stale
from scorekeeper.evening.results import Results
from scorekeeper.session.manager import SessionManager
from scorekeeper.storage.versioned import VersionedFile

FORMAT_VERSION = 1
MOST_POINTS = 100_000


@dataclass(frozen=True)
class Target:
    goal: Literal["wins", "points"]
    number: Annotated[int, Meta(ge=1, le=MOST_POINTS)]


@dataclass(frozen=True)
class _Round:
    game_id: int
    started: str  # An id alone comes round again, once its game is deleted.
    typed: tuple[int, ...] | None = None  # points by seat, for a game that counts none itself


@dataclass(frozen=True)
class _Saved:
    target: Target
    rounds: tuple[_Round, ...]
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class MatchStanding:
    target: Target
    round: int  # of the open game, from 1
    totals: tuple[int, ...]  # by its seats, up to and including that game
    winner: int | None  # a seat. A tie at the top plays on.
    typed: tuple[int, ...] | None
    needs_points: bool  # whether the players are to type this game's, or may correct them


class Match:
    """The latest match. Its totals come from the games' logs, so they follow Undo."""

    def __init__(self, path: Path, manager: SessionManager, results: Results) -> None:
        self._file = VersionedFile(path, _Saved, FORMAT_VERSION)
        self._manager, self._results = manager, results
        self._saved, self.pending = self._file.read(), self._file.pending

    def begin(self, target: Target) -> None:
        """Make the open game the first of a new match."""
        self._keep(_Saved(target, (self._open_round(),)))

    def go_on(self, before: MatchStanding) -> None:
        """Make the open game follow the one that stood so; after a win, in a new match."""
        if self._saved is None or before.winner is not None:
            self.begin(before.target)
        else:
            rounds = (*self._saved.rounds[: before.round], self._open_round())
            self._keep(replace(self._saved, rounds=rounds))

    def type_points(self, key: str, points: Sequence[int]) -> None:
        """Say what each seat scored in the finished game of this key."""
        with self._manager.lock:
            standing = self.standing()
            if key != self._manager.snapshot.key or not (self._saved and standing):
                raise Stale
            if not standing.needs_points or len(points) != len(standing.totals):
                raise Refused("Points are typed in for each player, once a game is over.")
            rounds = [*self._saved.rounds]
            rounds[standing.round - 1] = replace(rounds[standing.round - 1], typed=tuple(points))
            self._keep(replace(self._saved, rounds=tuple(rounds)))

    def standing(self) -> MatchStanding | None:
        """Return how the match stands, if the open game is part of it."""
        saved, now = self._saved, self._manager.snapshot
        if saved is None or now.session is None or now.is_demo:
            return None
        rounds = [one for one in saved.rounds if self._is_there(one)]
        place = next((n for n, one in enumerate(rounds) if one.game_id == now.game_id), None)
        if place is None:
            return None
        totals: Counter[str] = Counter()
        for one in rounds[: place + 1]:
            totals.update(self._earned(one, saved.target))
        by_seat = tuple(totals[name.casefold()] for name in now.session.standing.players)
        result, most = self._results.of(now.game_id), max(by_seat)
        is_won = result and most >= saved.target.number and by_seat.count(most) == 1
        return MatchStanding(
            saved.target,
            saved.rounds.index(rounds[place]) + 1,
            by_seat,
            by_seat.index(most) if is_won else None,
            rounds[place].typed,
            saved.target.goal == "points" and result is not None and result.points is None,
        )

    def _earned(self, one: _Round, target: Target) -> dict[str, int]:
        if (result := self._results.of(one.game_id)) is None:
            return {}
        wins = [int(seat in result.winners) for seat in range(len(result.players))]
        earned = wins if target.goal == "wins" else result.points or one.typed or ()
        return dict(zip(map(str.casefold, result.players), earned, strict=False))

    def _is_there(self, one: _Round) -> bool:
        try:
            return self._manager.rows(one.game_id)[0].started == one.started
        except Refused:
            return False

    def _open_round(self) -> _Round:
        row, _ = self._manager.rows(self._manager.snapshot.game_id)
        return _Round(row.id, row.started)

    def _keep(self, saved: _Saved) -> None:
        self._saved = saved
        self._file.write(saved)
