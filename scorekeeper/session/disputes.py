"""Voting on disputes, for every game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from referee.core.game import Seat
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Case
from scorekeeper.session.game_session import AnySession, Command, Dispute
from scorekeeper.session.log import Entry, VoteResult


@dataclass(frozen=True)
class Hearing:
    """An open dispute, as the game stands now."""

    dispute: Dispute
    case: Case
    voters: tuple[Seat, ...]
    time: datetime | None  # of the move in dispute

    def voting(self, yes: bool) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.voters if self.dispute.votes.get(seat) is yes)

    @property
    def stands(self) -> bool | None:
        """Whether the answer is yes, or None while a vote still to come could change it."""
        yes, no = len(self.voting(True)), len(self.voting(False))
        awaited = 0 if self.dispute.closed else len(self.voters) - yes - no
        if self.case.defendant is not None:
            return True if yes else None if awaited else not no
        return True if yes >= no + awaited else False if no > yes + awaited else None


def hearings(session: AnySession) -> Iterator[Hearing]:
    """Yield the open disputes that still have something to decide."""
    for dispute in session.disputes:
        with suppress(Refused):
            case = dispute.challenge.case(session)
            time = None if case.move is None else session.log.time_of(case.move)
            yield Hearing(dispute, case, case.voters(session.standing), time)


def reviewed(session: AnySession) -> AnySession:
    """Return the session with each decided dispute carried out, and only the open ones left."""
    while decided := next((h for h in hearings(session) if h.stands is not None), None):
        session = _carried_out(session, decided)
    return replace(session, disputes=tuple(hearing.dispute for hearing in hearings(session)))


def _carried_out(session: AnySession, hearing: Hearing) -> AnySession:
    """Log a vote's result and all that follows from it as one entry, and so one step of Undo."""
    challenge, case, stands = hearing.dispute.challenge, hearing.case, bool(hearing.stands)
    ruling = VoteResult(
        challenge.key,
        case.move,
        challenge.by,
        case.question,
        stands,
        (case.yes if stands else case.no).outcome,
        hearing.voting(True),
        hearing.voting(False),
    )
    after = challenge.settled(session, stands)
    made = after.log.entries[len(session.log.entries) :]
    entry = Entry("the vote", tuple(edit for e in made for edit in e.edits), ruling=ruling)
    still_open = tuple(d for d in session.disputes if d.challenge.key != challenge.key)
    return replace(after, log=session.log.plus(entry), disputes=still_open)


class _OnDispute(Command, frozen=True):
    timeless = True
    dispute: str

    def _hearing(self, session: AnySession) -> Hearing:
        for hearing in hearings(session):
            if hearing.dispute.challenge.key == self.dispute:
                return hearing
        raise Refused("That dispute is already settled.")

    def _changed(self, session: AnySession, change: Callable[[Dispute], Dispute]) -> AnySession:
        ours = self._hearing(session).dispute
        disputes = (change(dispute) if dispute is ours else dispute for dispute in session.disputes)
        return replace(session, disputes=tuple(disputes))


class Vote(_OnDispute, frozen=True):
    """A vote can be changed until the dispute is decided."""

    seat: Seat
    yes: bool

    def on(self, session: AnySession) -> AnySession:
        if self.seat not in self._hearing(session).voters:
            raise Refused("That player has no vote on this.")
        return self._changed(session, lambda d: replace(d, votes={**d.votes, self.seat: self.yes}))

    def open_to(self, session: AnySession, seat: Seat | None) -> bool:
        return seat == self.seat


class CloseVote(_OnDispute, frozen=True):
    """Decides by the votes cast so far, for when someone has left the room."""

    def on(self, session: AnySession) -> AnySession:
        if not self._hearing(session).dispute.votes:
            raise Refused("Nobody has voted yet.")
        return self._changed(session, lambda dispute: replace(dispute, closed=True))


class Withdraw(_OnDispute, frozen=True):
    def on(self, session: AnySession) -> AnySession:
        hearing = self._hearing(session)
        if hearing.dispute.challenge.required:
            raise Refused("The rules ask this question, so it needs a vote.")
        return replace(session, disputes=tuple(d for d in session.disputes if d != hearing.dispute))

    def open_to(self, session: AnySession, seat: Seat | None) -> bool:
        return seat is not None and seat == self._hearing(session).dispute.challenge.by


class Concede(_OnDispute, frozen=True):
    def on(self, session: AnySession) -> AnySession:
        return self._hearing(session).dispute.challenge.conceded(session)

    def open_to(self, session: AnySession, seat: Seat | None) -> bool:
        return seat is not None and seat == self._hearing(session).case.defendant
