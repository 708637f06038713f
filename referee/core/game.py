"""The one interface that every game has."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeAlias, TypeVar

Seat: TypeAlias = int
State = TypeVar("State")
Action = TypeVar("Action")
Settings_contra = TypeVar("Settings_contra", contravariant=True)
View_co = TypeVar("View_co", covariant=True)


class Impossible(Exception):
    """Something that cannot happen on a real table. The message is for the players."""


@dataclass(frozen=True)
class Foul:
    """Something that did happen, against the rule of this name."""

    rule: str
    text: str


@dataclass(frozen=True)
class Verdict(Generic[State]):
    state: State
    fouls: tuple[Foul, ...] = ()


@dataclass(frozen=True)
class Standing:
    """What every game can say of its players, to anyone."""

    players: tuple[str, ...]
    seated: tuple[Seat, ...]  # those still at the table, in the order of play
    scores: tuple[int, ...] | None = None  # None in a game that counts nothing
    mover: Seat | None = None  # None where there are no turns, and once it is over
    winners: tuple[Seat, ...] | None = None  # None until it is over; empty if nobody won


class Game(Hashable, Protocol[Settings_contra, State, Action, View_co]):
    @property
    def name(self) -> str:
        """What saved games call this game."""

    @property
    def actions(self) -> Mapping[str, type[Action]]:
        """Each kind of action, by what saved games call it."""

    def start(self, settings: Settings_contra) -> State: ...

    def apply(self, state: State, action: Action) -> Verdict[State]:
        """Return the next state, even after a foul, which did happen. Raises only `Impossible`."""

    def standing(self, state: State) -> Standing: ...

    def view(self, state: State, seat: Seat | None) -> View_co:
        """Return what a seat may see. The shared screen has no seat."""

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]: ...
