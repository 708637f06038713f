"""One game as the scorekeeper holds it, and what players can ask of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar, final

import msgspec

from referee.core.game import Action, Foul, Seat, Standing, State
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Case, Line
from scorekeeper.session.evidence import AnyEvidence
from scorekeeper.session.log import Edit, Entry, Log, Step


class Table(Protocol):
    """What one session means in its game: a `CardsTable`, or a `TilesTable`."""

    @property
    def amendable(self) -> bool:
        """Whether a move can be struck or changed, as well as undone."""

    @property
    def standing(self) -> Standing: ...

    @property
    def keeps_secrets(self) -> bool:
        """Whether the log holds a secret that outlasts the game."""

    @property
    def unlogged(self) -> str | None:
        """What Undo would take back before it came to the log, if anything."""

    def line(self, step: Step[Any, Any]) -> Line | None:
        """Return the move as the history tells it, from the view alone; None to leave it out."""

    def fouls(self, step: Step[Any, Any]) -> tuple[Foul, ...]:
        """Return those of a move's fouls that the table is told of."""

    def take_back_notice(self, step: Step[Any, Any]) -> str | None:
        """Return what to tell the table if this move is taken back, or None if it showed no secret.

        Everyone reads it, so neither its words nor its presence may depend on a secret.
        """

    def keeping_authors(self, edits: tuple[Edit[Any], ...]) -> tuple[Edit[Any], ...]:
        """Return these edits, and any that keep the other moves their players'."""

    def amended(self, log: Log[Any, Any]) -> Any:
        """Return the session with a change by the players, which the camera must keep."""

    def undone(self) -> Any:
        """Return the session after Undo."""

    def unwatched(self) -> Any:
        """Return the session without what the camera has seen and the log has not yet taken."""


Notes = TypeVar("Notes")
Table_co = TypeVar("Table_co", bound=Table, covariant=True)


@final
@dataclass(frozen=True)
class GameSession(Generic[State, Action, Notes, Table_co]):
    """Any game at one moment. A change returns a new session."""

    log: Log[State, Action]
    notes: Notes  # what the players have said that is not a move; saved as JSON
    make_table: Callable[[Any], Table_co]
    disputes: tuple[Dispute, ...] = ()  # open ones, oldest first
    seen: object = None  # what the camera has seen and the log has not yet taken; never saved

    @cached_property
    def table(self) -> Table_co:
        return self.make_table(self)

    @property
    def standing(self) -> Standing:
        return self.table.standing

    @property
    def is_over(self) -> bool:
        """Whether the moves end the game, even if the last is in doubt."""
        return self.log.standing.winners is not None

    @property
    def undoable(self) -> str | None:
        """What Undo would take back."""
        return self.table.unlogged or (self.log.undoable.label if self.log.undoable else None)

    @property
    def holds_secrets(self) -> bool:
        """Whether its log would tell a player what only another may know."""
        view, state, standing = self.log.game.view, self.log.state, self.standing
        differ = (view(state, seat) != view(state, None) for seat in standing.seated)
        return self.table.keeps_secrets or (standing.winners is None and any(differ))

    def after(self, label: str, action: Action) -> Self:
        return self.logged(label, self.log.appending(action))

    def logged(self, label: str, *edits: Edit[Action]) -> Self:
        """Return the session with these edits, and with every other move still its player's."""
        return self.reordered(label, *self.table.keeping_authors(edits))

    def reordered(self, label: str, *edits: Edit[Action]) -> Self:
        """Return the session with edits that put the order of play right.

        Later moves that name no seat go to whoever has the turn by then.
        """
        if not self.table.amendable and any(edit.replaces is not None for edit in edits):
            raise Refused("In this game, only Undo takes a move back.")
        return self._amended(self.log.plus(Entry(label, edits)))

    def having_seen(self, label: str, actions: Sequence[Action], evidence: AnyEvidence) -> Self:
        """Return the session with the camera's moves, which are one step of Undo."""
        if not actions:
            return self
        number = len(self.log.entries) if evidence.jpeg else None
        edit = self.log.appending(*actions, evidence=number)
        return replace(self, log=self.log.plus(Entry(label, (edit,), evidence=evidence)))

    def without_last_entry(self) -> Self:
        return self._amended(self.log.undone())

    def unwatched(self) -> Self:
        """Return the session without what the camera has seen and the log has not yet taken."""
        after: Self = self.table.unwatched()
        return after

    def may(self, seat: Seat | None, action: type[Action]) -> bool:
        return seat is not None and action in self.log.game.open_actions(self.log.state, seat)

    def _amended(self, log: Log[State, Action]) -> Self:
        """Take a new log, with a notice for each move that showed a secret and that it has lost."""
        kept = {step.move.id for step in log.steps}
        for step in self.log.steps:
            if step.move.id not in kept and (text := self.table.take_back_notice(step)):
                log = log.with_notice(text)
        after: Self = self.table.amended(log)
        return after


AnySession: TypeAlias = GameSession[Any, Any, Any, Any]


class Command(msgspec.Struct, frozen=True, tag=True, tag_field="do"):
    """What the page sends. `on` gives the session that follows, or raises `Refused`."""

    # Whether it names its target and changes nothing if repeated, and so cannot be stale.
    timeless: ClassVar[bool] = False

    def on(self, session: Any) -> AnySession:
        raise NotImplementedError

    def open_to(self, session: Any, seat: Seat | None) -> bool:
        """Return whether a phone at this seat, or at none, may send it."""
        return False

    def as_seat(self, session: Any, seat: Seat | None) -> Command:
        """Return the command as a phone at this seat means it: a move by nobody is its own."""
        return self

    def is_private(self, session: Any) -> bool:
        """Return whether it is one seat's secret: the one thing that the host may not send."""
        return False


class Undo(Command, frozen=True):
    def on(self, session: AnySession) -> AnySession:
        after: AnySession = session.table.undone()
        return after


class Challenge(Command, frozen=True, kw_only=True):
    """A command that opens a dispute. Saved games hold its fields and its `tag`.

    Each gives its tag explicitly, so that the class can be renamed.
    """

    timeless = True
    required: ClassVar[bool] = False  # the rules themselves ask it, so it cannot be withdrawn
    by: Seat | None = None  # None is the shared screen

    def case(self, session: Any) -> Case:
        """Raises `Refused` if there is nothing to dispute, or no longer."""
        raise NotImplementedError

    def settled(self, session: Any, stands: bool) -> AnySession:
        raise NotImplementedError

    def conceded(self, session: Any) -> AnySession:
        """Return the session once the defendant has given way, if the case has a `concession`."""
        raise Refused("That question needs a vote.")

    @property
    def key(self) -> str:
        """The same whoever raises it."""
        return msgspec.json.encode(msgspec.structs.replace(self, by=None)).decode()

    def is_ruled_on(self, session: AnySession) -> bool:
        asked = self.key, self.case(session).question
        return any((r.challenge, r.question) == asked for r in session.log.rulings)

    def on(self, session: AnySession) -> AnySession:
        if self.by is not None and self.by not in session.standing.seated:
            raise Refused("There is no such player at the table.")
        if self.is_ruled_on(session):
            raise Refused("The table has already ruled on that.")
        if not self.case(session).voters(session.standing):
            raise Refused("There is nobody else at the table to vote.")
        if any(dispute.challenge.key == self.key for dispute in session.disputes):
            return session
        return replace(session, disputes=(*session.disputes, Dispute(self)))

    def open_to(self, session: AnySession, seat: Seat | None) -> bool:
        return seat is not None and seat == self.by


@dataclass(frozen=True)
class Dispute:
    challenge: Challenge
    votes: Mapping[Seat, bool] = field(default_factory=dict)
    closed: bool = False  # no more votes are awaited
