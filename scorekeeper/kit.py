"""All that the scorekeeper needs in order to run one game."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from referee.game import Game
from scorekeeper.disputes import CloseVote, Vote, Withdraw
from scorekeeper.sitting import AnySitting, Command, Undo
from scorekeeper.watching import Watcher
from vision.video import Frame

if TYPE_CHECKING:
    from scorekeeper.table import Table

Settings = TypeVar("Settings")
Sitting = TypeVar("Sitting", bound=AnySitting)


class Kit(ABC, Generic[Settings, Sitting]):
    title: str
    players: range
    needs: str  # what it is played with; the chooser groups games by this
    extras = ""  # anything else that it needs, such as "spoons"
    pitch: str  # the game in a sentence
    secret_seats = False  # whether the game is spoilt if a phone sees into another seat
    game: Game[Settings, Any, Any, Any]
    choices: type[Any]  # what the page sends to start a game
    settings: type[Settings]  # a dataclass with `players`
    sitting: type[Sitting]
    notes: type[Any]
    commands: tuple[type[Command], ...]
    demo: Callable[[], tuple[Settings, Iterator[Frame]]] | None = None  # a made-up game

    @cached_property
    def any_command(self) -> Any:
        """The game's own commands and those of every game, as a type to decode."""
        return reduce(operator.or_, (*self.commands, Undo, Vote, CloseVote, Withdraw))

    @abstractmethod
    def settings_for(self, choices: Any) -> Settings:
        """Anything left to chance is drawn here, so that a replay needs no generator."""

    @abstractmethod
    def rematch(self, sitting: Sitting) -> Settings: ...

    @abstractmethod
    def watcher(self, table: Table) -> Watcher: ...

    def reads_with(self, sitting: Sitting | None) -> object:
        """Its watcher is made afresh when this changes."""
        return None

    def first_notes(self, settings: Settings, last: AnySitting | None) -> object:
        """`last` is the game that was on the table until now."""
        return self.notes()

    def completed(self, before: Sitting, after: Sitting) -> Sitting:
        """A last say on a change to the log, before it is saved."""
        return after


AnyKit: TypeAlias = Kit[Any, Any]
