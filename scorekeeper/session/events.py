"""What has just happened in a game, for other programs. It is told from the shared view alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from scorekeeper.session.disputes import hearings
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.history import told
from scorekeeper.session.spec import Snapshot

Event: TypeAlias = dict[str, Any]  # docs/events.md has the kinds and their fields


@dataclass(frozen=True)
class _Story:
    """Everything that could be told of one session. A change in it is an event."""

    moves: dict[int, Event]
    once: dict[object, Event]  # each is told when its key appears


class Reporter:
    """Tells one listener what is new, each time that it is shown the game."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._story = _Story({}, {})

    def news(self, now: Snapshot) -> list[Event]:
        """Return the events since the last call. A game that is joined late is not told anew."""
        before, old, session = self._snapshot, self._story, now.session
        if session is None or (before and _is_as_it_was(before, now)):
            return []
        self._snapshot, self._story = now, _story(session)
        standing = session.standing
        if before is None or before.key != now.key:
            opening = {"kind": "game", "text": now.spec.title, "players": standing.players}
            events = [opening, *(e for e in self._story.once.values() if e["kind"] == "turn")]
        else:
            events = [*_changes(old, self._story)]
        scores = standing.scores and dict(zip(standing.players, standing.scores, strict=True))
        return [event | {"game": now.spec.game.name, "scores": scores} for event in events]


def _is_as_it_was(before: Snapshot, now: Snapshot) -> bool:
    old, new = before.session, now.session
    assert old
    assert new
    is_same_log = before.revision == now.revision
    return is_same_log and (old.disputes, old.notes) == (new.disputes, new.notes)


def _changes(old: _Story, new: _Story) -> Iterator[Event]:
    for number in reversed(old.moves):
        if number not in new.moves:
            yield old.moves[number] | {"kind": "taken-back"}
    for number, move in new.moves.items():
        if move != old.moves.get(number):
            yield move | {"kind": "amended" if number in old.moves else "move"}
    yield from (event for key, event in new.once.items() if key not in old.once)


def _story(session: AnySession) -> _Story:
    log, standing, story = session.log, session.standing, _Story({}, {})
    steps, tags = {s.move.id: s for s in log.steps}, {v: k for k, v in log.game.actions.items()}

    def name(seat: int | None) -> str | None:
        return None if seat is None else standing.players[seat]

    for item in told(session):
        if (step := steps.get(item.move)) is None:
            story.once[item.move] = {"kind": "notice", "text": item.line.text}
            continue
        whose = {"move": item.move, "player": name(item.line.seat)}
        story.moves[item.move] = whose | {
            "action": tags[type(step.move.action)],
            "text": item.line.text,
            "points": item.points,
            "tiles": item.line.details.get("added", ()),
            "cards": item.line.details.get("cards", ()),
        }
        for foul in session.table.fouls(step):
            story.once[item.move, foul] = {"kind": "foul", **whose, **vars(foul)}
    for hearing in hearings(session):
        challenge, question = hearing.dispute.challenge, hearing.case.question
        story.once[challenge.key] = {
            "kind": "dispute",
            "player": name(challenge.by),
            "text": question,
        }
    for number, ruling in enumerate(log.rulings):
        story.once["vote", number] = {
            "kind": "ruling",
            "text": ruling.outcome,
            "stands": ruling.stands,
        }
    if standing.winners is not None:
        story.once["end"] = {"kind": "end", "winners": [*map(name, standing.winners)]}
    elif standing.mover is not None:
        story.once["turn", standing.mover] = {"kind": "turn", "player": name(standing.mover)}
    return story
