"""The cards that go face down in Bluff: the camera counts them, and the lead names their value."""

from contextlib import suppress
from dataclasses import dataclass, replace

from referee.core.game import Seat
from referee.games.bluff.rules import MOST_AT_ONCE, Lay, State
from scorekeeper.cards.indexed.evidence import is_near
from scorekeeper.cards.indexed.pieces import AnyHouseSession, HouseSession, OwnTable, with_seen
from scorekeeper.errors import Refused
from scorekeeper.session.game_session import Command
from scorekeeper.session.log import becoming
from scorekeeper.session.sides import in_turn
from scorekeeper.session.watching import Waiting
from vision.cards.seen import Look


@dataclass(frozen=True)
class Pile:
    """A session's `seen`: the handfuls that have gone on the pile."""

    top: Look  # in which the latest landed
    waiting: tuple[Look, ...] = ()  # until the value that the lead claimed is tapped in
    matched: int | None = None  # the latest move that was tapped in before its cards were seen


def waiting(session: AnyHouseSession) -> tuple[Look, ...]:
    pile = session.seen
    return pile.waiting if isinstance(pile, Pile) and session.log.state.claim is None else ()


def with_cards_laid(session: HouseSession[OwnTable], look: Look) -> HouseSession[OwnTable]:
    """Log the backs that have landed on the pile. Those that may begin one wait for a value."""
    handful = (back for back in look.laid_down if is_near(back, look.laid_down[-1:]))
    look = replace(look, laid_down=tuple(handful))
    pile, last = session.seen if isinstance(session.seen, Pile) else None, session.log.last_step
    if pile and not any(is_near(back, pile.top.laid_down) for back in look.backs):
        pile, session = None, replace(session, seen=None)
    if not 0 < len(look.laid_down) <= MOST_AT_ONCE or session.log.state.caller is not None:
        return session
    is_on_it = pile is not None and is_near(look.laid_down[-1], pile.top.laid_down)
    if (state := session.log.state).claim is None:
        if not is_on_it and len(look.laid_down) >= state.hands[state.mover]:
            return session
        return replace(session, seen=Pile(look, (*waiting(session) * is_on_it, look)))
    tapped = last and last.move.evidence is None and isinstance(last.move.action, Lay)
    if last and tapped and (is_on_it or not pile) and (not pile or pile.matched != last.move.id):
        return replace(session, seen=Pile(look, matched=last.move.id))
    if not pile or not is_on_it:
        return session
    return replace(_laid(session, look), seen=replace(pile, top=look, waiting=()))


def _laid(
    session: HouseSession[OwnTable], look: Look, rank: int | None = None
) -> HouseSession[OwnTable]:
    state: State = session.log.state
    backs, sides = look.laid_down, session.table.sides
    side, is_lead = backs[-1].side, state.claim is None
    seat = state.mover if is_lead else sides.first_of(in_turn(state.seats, state.mover), side)
    if len(backs) >= state.hands[seat]:  # Backs are too easily miscounted to win a game by.
        raise Waiting(f"Those may be {state.players[seat]}'s last cards, so tap them in.")
    # Passes are only spoken, so the turn does not tell who laid these.
    lay = Lay(seat, len(backs), rank, guessed=not is_lead and sides.seat_at(side) != seat)
    return with_seen(session, [lay], look, backs, backs[-1])


class NameValue(Command, frozen=True):
    """Says what the lead claimed, of the cards that the camera saw go down."""

    rank: int

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        session.table.check_open()
        if not (looks := waiting(session)):
            raise Refused("No cards are waiting for their value.")
        session = _laid(session, looks[0], self.rank)
        with suppress(Waiting):
            for look in looks[1:]:
                session = _laid(session, look)
        return replace(session, seen=Pile(looks[-1]))

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        return seat is not None


class AmendLay(Command, frozen=True):
    """Says who laid some cards, or how many there were."""

    timeless = True
    move: int
    seat: Seat | None = None
    count: int | None = None

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        step = session.log.step(self.move)
        if not isinstance(lay := step.move.action, Lay):
            raise Refused("No cards were laid in that move.")
        meant = replace(lay, count=lay.count if self.count is None else self.count)
        if self.seat is not None:
            meant = replace(meant, seat=self.seat, guessed=False)
        return (
            session if meant == lay else session.reordered("the cards laid", becoming(step, meant))
        )

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        """Allow a phone to answer the question of who it was, and to recount its own cards."""
        lay = session.log.step(self.move).move.action
        if seat is None or not isinstance(lay, Lay) or session.is_over:
            return False
        return lay.guessed if self.count is None else self.seat is None and lay.seat == seat
