"""What players can ask in any card game. Saved games hold the challenge."""

from dataclasses import replace
from typing import Any

from referee.core.common import End
from referee.core.game import Seat
from scorekeeper.cards.session import AnyCardGameSession
from scorekeeper.errors import Refused
from scorekeeper.session.accounts import Answer, Case
from scorekeeper.session.game_session import Challenge, Command
from scorekeeper.session.log import Edit, becoming


class Strike(Command, frozen=True):
    """Says that a move never happened."""

    timeless = True
    move: int

    def on(self, session: AnyCardGameSession) -> AnyCardGameSession:
        return session.logged("striking a move", Edit(session.log.step(self.move).move.id))


class Finish(Command, frozen=True):
    """With no winners named, it goes by how things stand."""

    timeless = True
    winners: tuple[Seat, ...] | None = None

    def on(self, session: AnyCardGameSession) -> AnyCardGameSession:
        session.check_open()
        return session.after("the end of the game", End(self.winners))

    def open_to(self, session: AnyCardGameSession, seat: Seat | None) -> bool:
        return session.winner_says_so and seat is not None and self.winners == (seat,)


class ChallengeFoul(Challenge, frozen=True, tag="ChallengeFoul"):
    """For games whose moves can be `excused`."""

    move: int

    def case(self, session: AnyCardGameSession) -> Case:
        step = session.log.step(self.move)
        if not step.verdict.fouls:
            raise Refused("No foul was called on that move.")
        source = "was tapped in" if step.move.evidence is None else "the camera saw"
        return Case(
            "Was that a foul?",
            " ".join(foul.text for foul in step.verdict.fouls),
            f"By what {source}, it was.",
            Answer("Yes, a foul", "The foul stands."),
            Answer("No, allow it", "The move is allowed."),
            self.move,
            (session.exhibit(step, session.cards_in(step.move.action)),),
        )

    def settled(self, session: AnyCardGameSession, stands: bool) -> AnyCardGameSession:
        step = session.log.step(self.move)
        action: Any = step.move.action
        if stands:
            return session
        return session.logged("allowing the move", becoming(step, replace(action, excused=True)))
