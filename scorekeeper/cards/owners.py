"""Saying whose a move was, in a game with no turns."""

from typing import Any

import msgspec

from referee.core.game import Seat
from scorekeeper.cards.table import AnyCardGameSession, AnyStep
from scorekeeper.errors import Question
from scorekeeper.session.game_session import Command
from scorekeeper.session.log import Edit, becoming
from scorekeeper.session.sides import may_be_one_arm
from scorekeeper.wording import count


class Claim(Command, frozen=True):
    """Gives a move to a seat. If it was another's, the rest of its arm's moves are asked about."""

    timeless = True
    move: int
    seat: Seat
    whole_arm: bool | None = None  # None until that is asked

    def edits(self, session: AnyCardGameSession) -> list[Edit[Any]]:
        table, step = session.table, session.log.step(self.move)
        others = _of_the_same_arm(session, step)
        if others and self.whole_arm is None:
            names = session.standing.players
            every, one = (msgspec.structs.replace(self, whole_arm=it) for it in (True, False))
            raise Question(
                f"That arm made {count(len(others), 'other move')}, counted for"
                f" {names[step.move.action.seat]}. Is the arm {names[self.seat]}'s?",
                {f"Yes, all are {names[self.seat]}'s": every, "No, only this move": one},
            )
        steps = (step, *others) if self.whole_arm else (step,)
        return [becoming(one, table.with_author(one.move.action, self.seat)) for one in steps]


def _of_the_same_arm(session: AnyCardGameSession, step: AnyStep) -> list[AnyStep]:
    """Return the other moves like this one that came from its side and count for its player."""
    action = step.move.action
    if action.seat is None or (side := _side(session, step)) is None:
        return []
    return [
        other
        for other in session.log.steps
        if other is not step
        and type(other.move.action) is type(action)
        and other.move.action.seat == action.seat
        and (its := _side(session, other)) is not None
        and may_be_one_arm(its, side)
    ]


def _side(session: AnyCardGameSession, step: AnyStep) -> int | None:
    arm = session.log.evidence(step).arm
    return arm.side if arm else None
