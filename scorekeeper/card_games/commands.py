"""What players can ask in any card game. Saved games hold the challenge."""

from dataclasses import replace
from typing import Any

from referee.common import End
from referee.game import Seat
from scorekeeper.accounts import Answer, Case
from scorekeeper.card_games.sitting import AnyCardGameSitting
from scorekeeper.errors import Refused
from scorekeeper.log import Edit, becoming
from scorekeeper.sitting import Challenge, Command


class Strike(Command, frozen=True):
    """Says that a move never happened."""

    timeless = True
    move: int

    def on(self, sitting: AnyCardGameSitting) -> AnyCardGameSitting:
        return sitting.logged("striking a move", Edit(sitting.log.step(self.move).move.id))


class Finish(Command, frozen=True):
    """With no winners named, it goes by how things stand."""

    timeless = True
    winners: tuple[Seat, ...] | None = None

    def on(self, sitting: AnyCardGameSitting) -> AnyCardGameSitting:
        sitting.check_open()
        return sitting.after("the end of the game", End(self.winners))

    def open_to(self, sitting: AnyCardGameSitting, seat: Seat | None) -> bool:
        return sitting.winner_says_so and seat is not None and self.winners == (seat,)


class ChallengeFoul(Challenge, frozen=True, tag="ChallengeFoul"):
    """For games whose moves can be `excused`."""

    move: int

    def case(self, sitting: AnyCardGameSitting) -> Case:
        step = sitting.log.step(self.move)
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
            (sitting.exhibit(step, sitting.cards_in(step.move.action)),),
        )

    def settled(self, sitting: AnyCardGameSitting, stands: bool) -> AnyCardGameSitting:
        step = sitting.log.step(self.move)
        action: Any = step.move.action
        if stands:
            return sitting
        return sitting.logged("allowing the move", becoming(step, replace(action, excused=True)))
