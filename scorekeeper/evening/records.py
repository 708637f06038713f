"""Each player's record over some games, and its export."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from scorekeeper.evening.people import People
from scorekeeper.evening.results import BEST_TURNS, Result
from scorekeeper.session.history import csv_of

EXPORT_VERSION = 1


@dataclass(frozen=True)
class Outing:
    """One player's part in one game."""

    game: str  # its title
    ended: datetime
    won: bool
    points: int | None


@dataclass
class Rivalry:
    """The games that two players were both in. One that both or neither won counts for neither."""

    name: str
    played: int = 0
    won: int = 0
    lost: int = 0


@dataclass(frozen=True)
class BestTurn:
    points: int
    text: str
    game: str
    ended: datetime


@dataclass
class Record:
    name: str
    other_names: list[str] = field(default_factory=list)  # under which some games were played
    wins: int = 0
    games: list[Outing] = field(default_factory=list)  # oldest first
    head_to_head: list[Rivalry] = field(default_factory=list)
    best_turns: list[BestTurn] = field(default_factory=list)


def records(results: Iterable[Result], people: People) -> list[Record]:
    """Return everyone's record: most wins first, and then fewest games."""
    found: dict[str, Record] = {}
    rivalries: dict[tuple[str, str], Rivalry] = {}
    for result in sorted(results, key=lambda one: one.ended):
        seats = {people.key(name): seat for seat, name in enumerate(result.players)}
        for key, seat in seats.items():
            _add(found.setdefault(key, Record("")), result, seat, people)
            for other, its_seat in seats.items():
                if other != key:
                    won, lost = seat in result.winners, its_seat in result.winners
                    rivalry = rivalries.setdefault((key, other), Rivalry(""))
                    rivalry.played += 1
                    rivalry.won += won and not lost
                    rivalry.lost += lost and not won
    for (key, other), rivalry in sorted(rivalries.items(), key=lambda item: -item[1].played):
        rivalry.name = found[other].name
        found[key].head_to_head.append(rivalry)
    return sorted(found.values(), key=lambda one: (-one.wins, len(one.games), one.name.casefold()))


def _add(record: Record, result: Result, seat: int, people: People) -> None:
    typed, won = result.players[seat], seat in result.winners
    record.name = people.name(typed)
    if typed.casefold() not in map(str.casefold, (record.name, *record.other_names)):
        record.other_names.append(typed)
    record.wins += won
    points = result.points[seat] if result.points else None
    record.games.append(Outing(result.title, result.ended, won, points))
    turns = record.best_turns + [
        BestTurn(turn.points, turn.text, result.title, result.ended)
        for turn in result.best_turns
        if turn.seat == seat
    ]
    record.best_turns = sorted(turns, key=lambda turn: -turn.points)[:BEST_TURNS]


def as_json(everyones: list[Record]) -> bytes:
    exported = {"format": EXPORT_VERSION, "players": everyones}
    return msgspec.json.format(msgspec.json.encode(exported))


def as_csv(everyones: list[Record]) -> bytes:
    rows: list[list[object]] = [
        [record.name, one.game, one.ended.isoformat(), int(one.won), one.points]
        for record in everyones
        for one in record.games
    ]
    return csv_of([["player", "game", "ended", "won", "points"], *rows])
