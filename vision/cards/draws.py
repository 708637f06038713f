"""Noticing that a card has been drawn from a face-down pile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

from vision.cards.seen import Face
from vision.motion.hands import Arm, Hands

_HAS_LEFT = 0.3  # seconds, by which a card that the hand laid has been seen
_LAYING_TAKES = 0.4  # seconds


class Draws:
    """A neat pile looks the same after a draw, so it is the hand that tells of one."""

    def __init__(self, hands: Hands) -> None:
        self._hands, self._visits = hands, dict[int, tuple[float, float]]()

    def ended(self, cards: Sequence[Face], unsettled: Sequence[Face]) -> Iterator[Face]:
        """Yield each pile of backs at which a hand has just turned round, having laid nothing.

        An `unsettled` card may have been laid, or be an old one half hidden, so it is waited for.
        """
        hands, now = self._hands, self._hands.motion.time
        # A pile's own cards can make its top look covered.
        tops = [
            c for c in cards if c.whole or not any(o.share_under(c) for o in cards if o is not c)
        ]
        for back in (card for card in tops if card.is_back):
            start, last = self._visits.get(back.track, (now, None))
            if hands.is_at(back.outline):
                self._visits[back.track] = start, now
            elif last is not None and not 0 <= now - last < _HAS_LEFT:
                start -= _LAYING_TAKES  # It may only have passed by, on its way back.
                arm = hands.farthest_reaching(back.outline, start, last)
                if arm and _has_laid(arm, unsettled, start):
                    continue
                del self._visits[back.track]
                if arm and not _has_laid(arm, cards, start) and back is _nearest(arm, tops):
                    yield replace(back, side=arm.side)


def _nearest(arm: Arm, cards: Sequence[Face]) -> Face:
    return min(cards, key=lambda card: dist(card.centre, arm.tip))


def _has_laid(arm: Arm, cards: Sequence[Face], since: float) -> bool:
    return any(card.since >= since and dist(card.centre, arm.tip) < card.length for card in cards)
