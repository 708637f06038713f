"""Cards that lie there as a game begins, and that were there when the last one ended."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from referee.core.game import Seat
from scorekeeper.cards.table import AnyCardGameSession
from scorekeeper.errors import Refused
from scorekeeper.session.asks import Piece
from scorekeeper.session.game_session import Command
from scorekeeper.session.scene import Group, Offer, Panel


@dataclass(frozen=True)
class Leftovers:
    """A session's `seen`, until the players say whether these cards belong to its game."""

    moves: int  # in the log. A later one shows that play has gone on without them
    cards: tuple[Piece, ...]
    taken: Callable[[Any], Any]  # returns the session with them played


class RuleOnLeftovers(Command, frozen=True):
    count: bool

    def on(self, session: AnyCardGameSession) -> Any:
        if (leftovers := _in_question(session)) is None:
            raise Refused("Those cards are no longer in question.")
        session = replace(session, seen=None)
        return leftovers.taken(session) if self.count else session

    def open_to(self, session: AnyCardGameSession, seat: Seat | None) -> bool:
        return seat is not None


def asked_about(session: AnyCardGameSession) -> tuple[Panel, ...]:
    """Return the question about any leftovers."""
    if (leftovers := _in_question(session)) is None:
        return ()
    it, lay = ("this card", "It lay") if len(leftovers.cards) == 1 else ("these cards", "They lay")
    offers = (
        Offer("Yes, play on", RuleOnLeftovers(True), weight="primary"),
        Offer("No, left over", RuleOnLeftovers(False)),
    )
    lines, cards = (f"{lay} there at the end of the last one.",), Group("", leftovers.cards)
    return (Panel(f"Does this game start with {it}?", lines, offers, (cards,)),)


def _in_question(session: AnyCardGameSession) -> Leftovers | None:
    seen = session.seen
    return seen if isinstance(seen, Leftovers) and seen.moves == len(session.log.steps) else None
