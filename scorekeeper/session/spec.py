"""All that the scorekeeper needs in order to run one game."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, final

from referee.core.game import Game
from scorekeeper.session.demos import Script
from scorekeeper.session.disputes import CloseVote, Concede, Vote, Withdraw
from scorekeeper.session.game_session import AnySession, Command, Table, Undo
from scorekeeper.session.log import Step
from scorekeeper.session.scene import HistoryItem, Scene, Viewer
from scorekeeper.session.watching import Watcher

Settings = TypeVar("Settings")
Session = TypeVar("Session", bound=AnySession)

LAST = 100  # the rank of a game that gives none


def _as_command(deed: object, session: AnySession) -> Command:
    assert isinstance(deed, Command)
    return deed


@dataclass(frozen=True)
class Notation:
    """A text format in which other programs keep a game's moves."""

    suffix: str
    write: Callable[[Any], bytes]  # from a session
    # From a file to the settings, the moves and anything to tell the players; or `Refused`.
    read: Callable[[bytes], tuple[Any, Sequence[Any], str]]
    most_bytes: int


@final
@dataclass(frozen=True, eq=False, kw_only=True)
class GameSpec(Generic[Settings, Session]):
    """One game. For a card game, `house_spec` or `deck_spec` fills in most of it."""

    game: Game[Settings, Any, Any, Any]
    title: str
    players: range
    pitch: str  # the game in a sentence
    needs: str  # what it is played with; the chooser groups games by this
    extras: str = ""  # anything else that it needs, such as "spoons"
    rank: int = LAST  # its place among the games on offer; those of one rank go by title
    on_board: bool = False  # whether it is played with tiles, and not cards
    has_deck: bool = False  # whether its cards are those of a taught deck
    counts_people: bool = False  # whether it needs the people in that deck counted
    secret_seats: bool = False  # whether the game is spoilt if a phone sees into another seat

    # Starting a game. Chance is drawn into its settings, so that a replay needs no generator.
    choices: type[Any]  # what the page sends
    settings: type[Settings]  # a dataclass with `players`
    notes: type[Any]
    settings_for: Callable[[Any], Settings]  # from the choices
    rematch: Callable[[Session], Settings]
    first_notes: Callable[[Settings, AnySession | None], object]  # given the last game, if any
    demo: Callable[[], tuple[Settings, Script]] | None = None  # a made-up game

    # Playing it.
    table: Callable[[Session], Table]
    commands: tuple[type[Command], ...]
    # Given the sessions before and after each change to the log, before it is saved. It returns
    # the second with whatever must follow from the change, or raises `Refused`.
    completed: Callable[[Session, Session], Session]
    refreshed: Callable[[Session], Session] = lambda session: session  # after an edit of its deck

    # Showing it. Secrets are to come from the view alone, and a move with no item is left out.
    scene: Callable[[Session, Viewer], Scene]
    history_item: Callable[[Session, Step[Any, Any], Viewer], HistoryItem | None]
    command_for: Callable[[object, Session], Command] = _as_command  # that does an offer's deed
    check: type[Any] | None = None  # a `Check` that it adds to the Check cards screen
    notation: Notation | None = None

    # Watching it. The watcher is remade whenever the models that it reads with change.
    watcher: Callable[[SessionOwner], Watcher]
    reads_with: Callable[[Session | None], object] = lambda session: None
    # Given a source's name and a saved change, it keeps what outlasts the game, such as examples.
    on_saved: Callable[[str, Session, Session], None] = lambda source, before, after: None

    @property
    def folder(self) -> str:
        """The name of the game's folder, which holds its template and style sheet."""
        return self.game.name.replace("-", "_")

    @cached_property
    def any_command(self) -> Any:
        """The game's own commands and those of every game, as a type to decode."""
        return reduce(operator.or_, (*self.commands, Undo, Vote, CloseVote, Withdraw, Concede))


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
