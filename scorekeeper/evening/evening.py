"""The one holder of all that spans games."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scorekeeper.evening.clock import TurnClock
from scorekeeper.evening.match import Match, MatchStanding
from scorekeeper.evening.people import People
from scorekeeper.evening.records import Record, records
from scorekeeper.evening.results import Results
from scorekeeper.session.manager import SessionManager

_TONIGHT = timedelta(hours=12)


@dataclass(frozen=True)
class Tally:
    name: str
    wins: int
    played: int


@dataclass(frozen=True)
class Summary:
    games: int  # finished tonight
    tally: tuple[Tally, ...]
    match: MatchStanding | None


class Evening:
    def __init__(self, home: Path, manager: SessionManager) -> None:
        self._manager, self.results = manager, Results(manager)
        self.people = People(home / "players.json")
        self.match = Match(home / "match.json", manager, self.results)
        self.clock = TurnClock(home / "clock.json", manager)
        self._edition = 0
        self._summary: tuple[object, Summary] | None = None

    def records(self) -> list[Record]:
        return records(self.results.all(), self.people)

    def summary(self) -> Summary:
        """Return tonight's tally and the match. Every page asks often, so the answer is kept."""
        now, snapshot = datetime.now(UTC), self._manager.snapshot
        standing = snapshot.session.standing if snapshot.session else None
        game = standing and (standing.players, standing.winners is not None and snapshot.revision)
        version = snapshot.key, game, self._edition, now.date(), now.hour
        if (kept := self._summary) is None or kept[0] != version:
            tonight = self.results.since(now - _TONIGHT)
            tally = (Tally(r.name, r.wins, len(r.games)) for r in records(tonight, self.people))
            summary = Summary(len(tonight), tuple(tally), self.match.standing())
            kept = self._summary = version, summary
        return kept[1]

    def outdate(self) -> None:
        """Note a change that is no move in the open game: to a name, the match, or past games."""
        self._edition += 1

    def catch_up(self) -> None:
        """Keep the clock going with no page open, and write what waits for the disk."""
        self.clock.read()
        for pending in (self.people.pending, self.match.pending, self.clock.pending):
            pending.catch_up()
