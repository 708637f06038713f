"""Disputing a foul, in games whose moves can be `excused`. Saved games hold the challenge."""

from dataclasses import replace
from typing import Any

from scorekeeper.accounts import Answer, Case
from scorekeeper.errors import Refused
from scorekeeper.log import becoming
from scorekeeper.loonacy.sitting import AnyCardSitting
from scorekeeper.sitting import Challenge


class ChallengeFoul(Challenge, frozen=True):
    move: int

    def case(self, sitting: AnyCardSitting) -> Case:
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

    def settled(self, sitting: AnyCardSitting, stands: bool) -> AnyCardSitting:
        step = sitting.log.step(self.move)
        action: Any = step.move.action
        if stands:
            return sitting
        return sitting.logged("allowing the move", becoming(step, replace(action, excused=True)))
