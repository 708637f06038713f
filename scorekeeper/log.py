"""A game as an append-only list of entries, and the moves that they amount to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, Generic, Self

from referee.game import Action, Game, State, Verdict
from scorekeeper.errors import Refused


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
class Entry(Generic[Action]):
    """One thing done, which is also one step of Undo. Entries are numbered from 0."""

    label: str
    edits: tuple[Edit[Action], ...] = ()
    undoes: int | None = None
    picture: bytes | None = None  # on its way to the store; an entry read back has none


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

    @cached_property
    def steps(self) -> tuple[Step[State, Action], ...]:
        """The amended moves, replayed."""
        moves: list[Move[Action]] = []
        for number in self._standing:
            for edit in self.entries[number].edits:
                moves = _edited(moves, edit)
        steps: list[Step[State, Action]] = []
        state = self.opening
        for move in moves:
            steps.append(Step(move, state, self.game.apply(state, move.action)))
            state = steps[-1].verdict.state
        return tuple(steps)

    @property
    def state(self) -> State:
        return self.steps[-1].verdict.state if self.steps else self.opening

    @property
    def undoable(self) -> Entry[Action] | None:
        return self.entries[self._standing[-1]] if self._standing else None

    def step(self, move_id: int) -> Step[State, Action]:
        for step in self.steps:
            if step.move.id == move_id:
                return step
        raise Refused("That turn is no longer in the game.")

    def fresh_ids(self) -> Iterator[int]:
        used = (move.id for entry in self.entries for edit in entry.edits for move in edit.moves)
        return count(max(used, default=0) + 1)

    def appending(self, *actions: Action, evidence: int | None = None) -> Edit[Action]:
        ids = self.fresh_ids()
        return Edit(None, tuple(Move(next(ids), action, evidence) for action in actions))

    def plus(self, entry: Entry[Action]) -> Self:
        """Raises `Impossible` if the game could not have gone that way."""
        log = replace(self, entries=(*self.entries, entry))
        _ = log.steps
        return log

    def undone(self) -> Self:
        if self.undoable is None:
            raise Refused("There is nothing to undo.")
        return self.plus(Entry(f"undo {self.undoable.label}", undoes=self._standing[-1]))

    @cached_property
    def _standing(self) -> list[int]:
        undone = {entry.undoes for entry in self.entries}
        return [
            n for n, entry in enumerate(self.entries) if entry.undoes is None and n not in undone
        ]


def _edited(moves: Sequence[Move[Action]], edit: Edit[Action]) -> list[Move[Action]]:
    if edit.replaces is None:
        return [*moves, *edit.moves]
    return [new for move in moves for new in (edit.moves if move.id == edit.replaces else [move])]
