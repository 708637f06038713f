"""All that the scorekeeper needs in order to run one game."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from referee.core.game import Game
from scorekeeper.session.disputes import CloseVote, Vote, Withdraw
from scorekeeper.session.game_session import AnySession, Command, Undo
from scorekeeper.session.watching import Watcher
from vision.capture.video import Frame

if TYPE_CHECKING:
    from scorekeeper.session.manager import SessionManager

Settings = TypeVar("Settings")
Session = TypeVar("Session", bound=AnySession)


class GameSpec(ABC, Generic[Settings, Session]):
    title: str
    players: range
    needs: str  # what it is played with; the chooser groups games by this
    extras = ""  # anything else that it needs, such as "spoons"
    pitch: str  # the game in a sentence
    rank = 100  # its place among the games on offer; those of one rank go by title
    secret_seats = False  # whether the game is spoilt if a phone sees into another seat
    game: Game[Settings, Any, Any, Any]
    choices: type[Any]  # what the page sends to start a game
    settings: type[Settings]  # a dataclass with `players`
    session: type[Session]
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
    def rematch(self, session: Session) -> Settings: ...

    @abstractmethod
    def watcher(self, manager: SessionManager) -> Watcher: ...

    def reads_with(self, session: Session | None) -> object:
        """Its watcher is made afresh when this changes."""
        return None

    def first_notes(self, settings: Settings, last: AnySession | None) -> object:
        """`last` is the game that was on the table until now."""
        return self.notes()

    def completed(self, before: Session, after: Session) -> Session:
        """A last say on a change to the log, before it is saved."""
        return after


AnySpec: TypeAlias = GameSpec[Any, Any]
