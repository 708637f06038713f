"""All that the scorekeeper needs in order to run one game."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from referee.core.game import Game
from scorekeeper.session.disputes import CloseVote, Concede, Vote, Withdraw
from scorekeeper.session.game_session import AnySession, Command, Undo
from scorekeeper.session.log import Step
from scorekeeper.session.scene import HistoryItem, Scene, Viewer
from scorekeeper.session.watching import Watcher
from vision.capture.video import Frame

Settings = TypeVar("Settings")
Session = TypeVar("Session", bound=AnySession)


class GameSpec(ABC, Generic[Settings, Session]):
    title: str
    players: range
    needs: str  # what it is played with; the chooser groups games by this
    extras = ""  # anything else that it needs, such as "spoons"
    pitch: str  # the game in a sentence
    rank = 100  # its place among the games on offer; those of one rank go by title
    on_board = False  # whether it is played with tiles, and not cards
    has_deck = False  # whether its cards are those of a taught deck
    secret_seats = False  # whether the game is spoilt if a phone sees into another seat
    game: Game[Settings, Any, Any, Any]
    choices: type[Any]  # what the page sends to start a game
    settings: type[Settings]  # a dataclass with `players`
    session: type[Session]
    notes: type[Any]
    commands: tuple[type[Command], ...]
    demo: Callable[[], tuple[Settings, Iterator[Frame]]] | None = None  # a made-up game

    @property
    def folder(self) -> str:
        """The name of the game's folder, which holds its template and style sheet."""
        return self.game.name.replace("-", "_")

    @cached_property
    def any_command(self) -> Any:
        """The game's own commands and those of every game, as a type to decode."""
        return reduce(operator.or_, (*self.commands, Undo, Vote, CloseVote, Withdraw, Concede))

    @abstractmethod
    def settings_for(self, choices: Any) -> Settings:
        """Return a new game's settings.

        Chance is drawn here, so that a replay needs no generator.
        """

    @abstractmethod
    def rematch(self, session: Session) -> Settings: ...

    @abstractmethod
    def watcher(self, manager: SessionOwner) -> Watcher: ...

    @abstractmethod
    def scene(self, session: Session, viewer: Viewer) -> Scene:
        """Return what a viewer sees and may press. Secrets are to come from the view alone."""

    @abstractmethod
    def history_item(
        self, session: Session, step: Step[Any, Any], viewer: Viewer
    ) -> HistoryItem | None:
        """Return a move as the page lists it, or None to leave it out."""

    def command_for(self, deed: object, session: Session) -> Command:
        """Return the command that does an offer's deed."""
        assert isinstance(deed, Command)
        return deed

    def reads_with(self, session: Session | None) -> object:
        """Return the models that the game reads with. Its watcher is remade when they change."""
        return None

    def first_notes(self, settings: Settings, last: AnySession | None) -> object:
        """Return a new game's notes. `last` is the game that was on the table until now."""
        return self.notes()

    def completed(self, before: Session, after: Session) -> Session:
        """Return `after` with whatever must follow from the change, or raise `Refused`.

        This is called on every change to the log, before it is saved.
        """
        return after

    def keep_examples(self, source: str, before: Session, after: Session) -> None:
        """Keep the pictures of a saved change as examples for retraining, if they are of use."""
        return


AnySpec: TypeAlias = GameSpec[Any, Any]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The game on the table at one moment."""

    spec: AnySpec  # with no game on, the one whose watcher checks the camera's aim
    session: AnySession | None = None
    game_id: int = 0
    is_demo: bool = False
    serial: int = 0  # counts the games that this table has held

    @property
    def key(self) -> str:
        """A name that changes with each game."""
        return f"{self.serial}.{self.game_id}"

    @property
    def revision(self) -> str:
        """A name that changes with each entry in the log.

        A request at another revision is stale.
        """
        return f"{self.key}.{len(self.session.log.entries) if self.session else 0}"


class SessionOwner(Protocol):
    """What a watcher needs of the `SessionManager`."""

    snapshot: Snapshot

    def change(
        self, revision: str, step: Callable[[Any], AnySession], timeless: bool = False
    ) -> Snapshot: ...
