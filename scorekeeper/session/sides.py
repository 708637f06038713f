"""Where the players sit, learnt from the sides that their arms have come from."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from referee.core.game import Seat
from scorekeeper.session.log import Log, Step
from vision.motion.hands import degrees_apart

# Degrees between two sides that are one arm's, and that may still be one player's two arms.
_SAME_ARM, _OTHER_ARM = 20, 52
_MAJORITY, _TWICE_AS_NEAR = 3, 2  # by which a seat must outdo the others
_DISCOUNT = 4  # A player's word leaves the rival seats at most one vote, and the next a quarter.
_REMEMBERED = 150  # moves


class _Sample(NamedTuple):
    is_told: bool  # by a player
    side: int
    seat: Seat


@dataclass(frozen=True)
class Sides:
    seated: Sequence[Seat]
    _samples: Sequence[_Sample]

    @classmethod
    def of(cls, log: Log[Any, Any], author: Callable[[Step[Any, Any]], Seat | None]) -> Self:
        """Learn from the camera's moves. `author` gives None for one whose player is not known."""
        # The moves of one picture end with the arm's own. Any before it only follow from that.
        steps = {step.move.evidence: step for step in log.steps[-_REMEMBERED:]}
        seated, samples = log.standing.seated, []
        for step in steps.values():
            arm = log.evidence(step).arm
            if arm and arm.side is not None and (seat := author(step)) in seated:
                samples.append(_Sample(seat != arm.seat, arm.side, seat))
        return cls(seated, sorted(samples, key=lambda sample: sample.is_told))

    def seat_at(self, side: float | None) -> Seat | None:
        """Return whose arm comes from this side, or None unless that is plain."""
        if side is None:
            return None
        votes = defaultdict[Seat, float](float)
        for one in (one for one in self._samples if degrees_apart(one.side, side) <= _SAME_ARM):
            for rival in votes.keys() - {one.seat} if one.is_told else ():
                votes[rival] = min(votes[rival], _DISCOUNT) / _DISCOUNT
            votes[one.seat] += 1
        if votes:
            best = max(votes, key=votes.__getitem__)
            return best if votes[best] >= _MAJORITY * (sum(votes.values()) - votes[best]) else None
        gaps = self._gaps(side)
        if not gaps:
            return None
        nearest, *others = sorted(gaps, key=gaps.__getitem__)
        if unknown := [seat for seat in self.seated if seat not in gaps]:
            return unknown[0] if len(unknown) == 1 and gaps[nearest] > _OTHER_ARM else None
        is_plain = all(gaps[other] > _TWICE_AS_NEAR * gaps[nearest] for other in others)
        return nearest if is_plain and gaps[nearest] <= _OTHER_ARM else None

    def first_of(self, order: Sequence[Seat], side: float | None) -> Seat:
        """Return the first player, in the order of their turns, whose arm this may be."""
        if side is None:
            return order[0]
        sure, gaps = self.seat_at(side), self._gaps(side)

        def may_be(seat: Seat) -> bool:
            return seat not in gaps or (gaps[seat] <= _OTHER_ARM if sure is None else seat == sure)

        return next(filter(may_be, order), order[0])

    def _gaps(self, side: float) -> dict[Seat, float]:
        """Return how far a side is from the nearest arm of each player who has been seen."""
        gaps: dict[Seat, float] = {}
        for one in self._samples:
            gaps[one.seat] = min(gaps.get(one.seat, 180), degrees_apart(one.side, side))
        return gaps


def in_turn(seats: Sequence[Seat], first: Seat, direction: int = 1) -> list[Seat]:
    """Return the seats in the order of their turns, from `first` or the next after it."""
    return sorted(seats, key=lambda seat: (direction * seat < direction * first, direction * seat))


def may_be_one_arm(side: float | None, other: float | None) -> bool:
    return side is None or other is None or degrees_apart(side, other) <= _SAME_ARM
