"""A game as it is told afterwards, on the page and in an export."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from scorekeeper.session.accounts import Exhibit, Line
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.log import Log, Notice, Step, VoteResult
from scorekeeper.session.records import SavedGame

EXPORT_VERSION = 1
# A spreadsheet may run a cell that starts so, and where lists use semicolons, split one at them.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


@dataclass(frozen=True)
class Told:
    move: int  # below zero for a notice, which is no move
    time: datetime
    line: Line
    scores: tuple[int, ...] | None  # after it, for those who had joined by then
    points: int | None  # that it gained its player


def steps_and_notices(log: Log[Any, Any]) -> list[Step[Any, Any] | Notice]:
    """Return the moves in order, with each notice after those that were made before it."""
    items: list[Step[Any, Any] | Notice] = [*log.steps]
    for notice in reversed(log.notices):
        earlier = (at for at, s in enumerate(log.steps, 1) if log.made_in[s.move.id] < notice.entry)
        items.insert(max(earlier, default=0), notice)
    return items


def told(session: AnySession) -> Iterator[Told]:
    log = session.log
    for step in steps_and_notices(log):
        if isinstance(step, Notice):
            yield Told(-step.entry, step.time, Line(None, step.text, Exhibit("", None)), None, None)
        elif line := session.table.line(step):
            before, after = (log.game.standing(s).scores for s in (step.before, step.verdict.state))
            points = None
            if before and after and line.seat is not None and line.seat < len(before):
                points = after[line.seat] - before[line.seat]
            yield Told(step.move.id, log.time_of(step.move.id), line, after, points)


def as_json(saved: SavedGame) -> bytes:
    standing = saved.session.standing
    players, winners = standing.players, standing.winners
    numbers = {item.move: number for number, item in enumerate(told(saved.session), 1)}

    def dispute(ruling: VoteResult) -> dict[str, Any]:
        return {
            "turn": None if ruling.move is None else numbers.get(ruling.move),
            "question": ruling.question,
            "raised_by": None if ruling.by is None else players[ruling.by],
            "yes": [players[seat] for seat in ruling.yes],
            "no": [players[seat] for seat in ruling.no],
            "stands": ruling.stands,
            "outcome": ruling.outcome,
        }

    game = {
        "format": EXPORT_VERSION,
        "game": saved.spec.game.name,
        "started": saved.started,
        "players": players,
        "scores": standing.scores,
        "winners": None if winners is None else [players[seat] for seat in winners],
        "turns": [
            {
                "turn": number,
                "time": item.time,
                "player": None if item.line.seat is None else players[item.line.seat],
                "text": item.line.text,
                "points": item.points,
                "scores": item.scores,
                **item.line.details,
            }
            for number, item in enumerate(told(saved.session), 1)
        ],
        "disputes": [dispute(ruling) for ruling in saved.session.log.rulings],
    }
    return msgspec.json.format(msgspec.json.encode(game))


def as_csv(saved: SavedGame) -> bytes:
    players, rulings = saved.session.standing.players, saved.session.log.rulings
    rows: list[list[object]] = [["turn", "time", "player", "text", "points", "disputes", *players]]
    for number, item in enumerate(told(saved.session), 1):
        seat, scores = item.line.seat, item.scores or ()
        disputes = " ".join(f"{r.question} {r.outcome}" for r in rulings if r.move == item.move)
        name, time = None if seat is None else players[seat], item.time.isoformat()
        absent = [None] * (len(players) - len(scores))
        rows.append([number, time, name, item.line.text, item.points, disputes, *scores, *absent])
    return csv_of(rows)


def csv_of(rows: list[list[object]]) -> bytes:
    """Return CSV in which text stays text, with the byte order mark that Excel needs."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
