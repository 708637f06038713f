"""A game as an append-only list of entries, and the moves that they amount to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import count, takewhile
from typing import Any, Generic, Self

from referee.core.game import Action, Game, Seat, Standing, State, Verdict
from scorekeeper.errors import Refused
from scorekeeper.session.evidence import NO_EVIDENCE, AnyEvidence


@dataclass(frozen=True)
class Move(Generic[Action]):
    """An action, with a number that stays its own through every amendment."""

    id: int
    action: Action
    evidence: int | None = None  # the number of the entry whose picture shows it


@dataclass(frozen=True)
class Edit(Generic[Action]):
    """These moves take the place of the move `replaces`, or go at the end if that is None."""

    replaces: int | None
    moves: tuple[Move[Action], ...] = ()


@dataclass(frozen=True)
class VoteResult:
    """How the table settled a dispute. Saved games hold this, field for field."""

    challenge: str
    move: int | None
    by: Seat | None
    question: str
    stands: bool
    outcome: str
    yes: tuple[Seat, ...]
    no: tuple[Seat, ...]


@dataclass(frozen=True)
class Entry(Generic[Action]):
    """One thing done, which is also one step of Undo. Entries are numbered from 0."""

    label: str
    edits: tuple[Edit[Action], ...] = ()
    undoes: int | None = None
    evidence: AnyEvidence = NO_EVIDENCE
    ruling: VoteResult | None = None
    made: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))


@dataclass(frozen=True)
class Notice:
    """Something that every player must be told, and that Undo cannot take back."""

    entry: int
    text: str
    time: datetime


@dataclass(frozen=True, eq=False)
class Step(Generic[State, Action]):
    move: Move[Action]
    before: State
    verdict: Verdict[State]


@dataclass(frozen=True, eq=False)
class Log(Generic[State, Action]):
    game: Game[Any, State, Action, Any]
    opening: State
    entries: tuple[Entry[Action], ...] = ()
    _replayed: tuple[Step[State, Action], ...] = ()  # by the log that this one grew from

    @cached_property
    def steps(self) -> tuple[Step[State, Action], ...]:
        """The amended moves, replayed from the first that has changed."""
        moves = self._moves((*self._standing, *(notice.entry for notice in self.notices)))
        pairs = zip(self._replayed, moves, strict=False)
        steps = [step for step, _ in takewhile(lambda pair: pair[0].move is pair[1], pairs)]
        for move in moves[len(steps) :]:
            state = steps[-1].verdict.state if steps else self.opening
            steps.append(Step(move, state, self.game.apply(state, move.action)))
        return tuple(steps)

    @property
    def moves_as_made(self) -> list[Move[Action]]:
        """The amended moves, without the edits that notices carry."""
        return self._moves(self._standing)

    @property
    def last_step(self) -> Step[State, Action] | None:
        return self.steps[-1] if self.steps else None

    @property
    def state(self) -> State:
        return self.steps[-1].verdict.state if self.steps else self.opening

    @cached_property
    def standing(self) -> Standing:
        """The scores, mover and winners. Cached, since every request asks for them."""
        return self.game.standing(self.state)

    @property
    def undoable(self) -> Entry[Action] | None:
        return self.entries[self._standing[-1]] if self._standing else None

    @cached_property
    def rulings(self) -> tuple[VoteResult, ...]:
        return tuple(ruling for n in self._standing if (ruling := self.entries[n].ruling))

    @cached_property
    def made_in(self) -> dict[int, int]:
        """The number of the entry that first made each move, by the move's id."""
        entries = reversed(list(enumerate(self.entries)))
        return {move.id: n for n, entry in entries for edit in entry.edits for move in edit.moves}

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        entries = enumerate(self.entries)
        return tuple(Notice(n, one.label, one.made) for n, one in entries if one.undoes == n)

    def step(self, move_id: int) -> Step[State, Action]:
        for step in self.steps:
            if step.move.id == move_id:
                return step
        raise Refused("That turn is no longer in the game.")

    def evidence(self, step: Step[State, Action]) -> AnyEvidence:
        """Return what the camera saw of a move: nothing, if it was tapped in."""
        number = step.move.evidence
        return NO_EVIDENCE if number is None else self.entries[number].evidence

    def time_of(self, move_id: int) -> datetime:
        return self.entries[self.made_in[move_id]].made

    def fresh_ids(self) -> Iterator[int]:
        return count(max(self.made_in, default=0) + 1)

    def ends_with_new_move(self, before: Self) -> bool:
        """Return whether its last move is one that the log `before` never had."""
        return any(step.move.id not in before.made_in for step in self.steps[-1:])

    def goes_on_from(self, before: Self) -> bool:
        """Return whether it has more entries than the log `before`, and the last is no Undo."""
        return len(self.entries) > len(before.entries) and self.entries[-1].undoes is None

    def appending(self, *actions: Action, evidence: int | None = None) -> Edit[Action]:
        ids = self.fresh_ids()
        return Edit(None, tuple(Move(next(ids), action, evidence) for action in actions))

    def plus(self, entry: Entry[Action]) -> Self:
        """Raises `Impossible` if the game could not have gone that way."""
        return self._with((*self.entries, entry))

    def with_notice(self, text: str, *edits: Edit[Action]) -> Self:
        """Add a notice, and any edits that are to outlast Undo.

        It is saved as an entry that undoes itself, so Undo never reaches it.
        """
        return self.plus(Entry(text, edits, undoes=len(self.entries)))

    def with_last_extended(self, *edits: Edit[Action]) -> Self:
        """Add edits to the last entry, which must not be saved yet.

        Undo takes them back with it.
        """
        *earlier, last = self.entries
        return self._with((*earlier, replace(last, edits=(*last.edits, *edits))))

    def undone(self) -> Self:
        if self.undoable is None:
            raise Refused("There is nothing to undo.")
        return self.plus(Entry(f"undo {self.undoable.label}", undoes=self._standing[-1]))

    def without_pictures(self) -> Self:
        return self._with(
            [
                replace(e, evidence=e.evidence.without_jpeg()) if e.evidence.jpeg else e
                for e in self.entries
            ]
        )

    def _moves(self, numbers: Sequence[int]) -> list[Move[Action]]:
        moves: list[Move[Action]] = []
        for number in sorted(numbers):
            for edit in self.entries[number].edits:
                _amend(moves, edit)
        return moves

    def _with(self, entries: Sequence[Entry[Action]]) -> Self:
        log = replace(self, entries=tuple(entries), _replayed=self.steps)
        _ = log.steps
        return log

    @cached_property
    def _standing(self) -> list[int]:
        undone = {entry.undoes for entry in self.entries}
        return [
            n for n, entry in enumerate(self.entries) if entry.undoes is None and n not in undone
        ]


def becoming(step: Step[State, Action], action: Action) -> Edit[Action]:
    return Edit(step.move.id, (replace(step.move, action=action),))


def _amend(moves: list[Move[Action]], edit: Edit[Action]) -> None:
    if edit.replaces is None:
        moves += edit.moves
        return
    for at in reversed(range(len(moves))):  # It is nearly always a recent one.
        if moves[at].id == edit.replaces:
            moves[at : at + 1] = edit.moves
            return
