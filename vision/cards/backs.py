"""Face-down cards: finding them beside a pack's faces, and noticing a draw from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Picture
from vision.cards.inputs import holds
from vision.cards.seen import BACK, Box, Face, Namer, OwnFace
from vision.cards.taught.finding import LIVE, outlines, propose
from vision.cards.taught.models import load_card_models
from vision.motion.hands import Hands

_HAS_LEFT = 0.3  # seconds, by which a card that the hand laid has been seen
_LAYING_TAKES = 0.4  # seconds
_ANOTHER = 0.85  # Two backs that share more of their area are one.


@dataclass(frozen=True)
class WithBacks:
    """Adds the backs, which have no index to be found by, to what a pack's namer reads."""

    namer: Namer[Face]

    def __call__(
        self, picture: Picture, box: Box | None = None, lying: Sequence[Face] = (), effort: int = 0
    ) -> list[Face]:
        faces, models = self.namer(picture, box, lying, effort), load_card_models()
        boxes = propose(picture, models, LIVE, None if box is None else tuple(box.ravel()))
        backs: list[Face] = []
        for found in outlines(picture, [one for one in boxes if one.down > 0.5], models):
            ends = (found.corners.reshape(2, 2, 2).mean(axis=1) + found.centre) / 2
            back = Face(BACK, True, found.corners, ends, found.on_top)
            is_named = any(f.sure and f.whole and holds(f.outline, back.centre) for f in faces)
            is_repeat = any(back.share_under(other) > _ANOTHER for other in backs)
            if not (found.face_up or is_named or is_repeat):
                backs.append(back)
        # A back's pattern can pass for a doubtful index.
        faces = [f for f in faces if f.sure or not any(holds(b.outline, f.index[0]) for b in backs)]
        return [*sorted(backs, key=lambda back: back.whole), *faces]


class Draws:
    """A neat pile looks the same after a draw, so it is the hand that tells of one."""

    def __init__(self, hands: Hands) -> None:
        self._hands, self._visits = hands, dict[int, tuple[float, float]]()

    def ended(self, cards: Sequence[OwnFace]) -> Iterator[OwnFace]:
        """Yield each pile of backs at which a hand has just turned round, having laid nothing."""
        hands, now = self._hands, self._hands.motion.time
        for back in (card for card in cards if card.is_back and card.whole):
            start, last = self._visits.get(back.track, (now, None))
            if hands.is_at(back.outline):
                self._visits[back.track] = start, now
            elif last is not None and not 0 <= now - last < _HAS_LEFT:
                del self._visits[back.track]
                start -= _LAYING_TAKES  # It may only have passed by, on its way back.
                arm = hands.farthest_reaching(back.outline, start, last)
                if arm and not any(c.since >= start and back.apart(c) < 2 for c in cards):
                    tops = (card for card in cards if card.whole)
                    if back is min(tops, key=lambda c: float(np.linalg.norm(c.centre - arm.tip))):
                        yield replace(back, side=arm.side)
