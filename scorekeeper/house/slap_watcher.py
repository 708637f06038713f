"""Watching Egyptian Rat Slap, where a hand on the pile is a move too."""

from dataclasses import replace
from typing import Any

from scorekeeper.house.pile import pile_change
from scorekeeper.house.watcher import HouseWatcher
from vision.faces.seen import Look
from vision.faces.slap import Slaps
from vision.video import Frame

_SAME_HAND = 1.5  # seconds, within which a new card was put there by the hand that was seen


class SlapWatcher(HouseWatcher):
    _top: tuple[Look, Slaps] | None = None
    _hand_at = -1e9

    def watch(self, frame: Frame, look: Look | None) -> None:
        super().watch(frame, look)
        if look:
            if look.landed and 0 <= frame.time - self._hand_at < _SAME_HAND:
                self.change(_card_under_hand)
            showing = pile_change(replace(look, landed=(), gone=()), self.sitting.known).showing
            top = max(showing, key=lambda face: (face in look.landed, face.whole), default=None)
            self._top = (look, Slaps(look.picture, top.outline)) if top else None
            self._hand_at = -1e9
        elif self._top and self._top[1].lands_in(frame) and not self.sitting.disputes:
            under = replace(self._top[0], landed=(), gone=())
            self._hand_at = frame.time
            self.change(lambda sitting: _hand_fell(sitting, under))


def _card_under_hand(sitting: Any) -> Any:
    return sitting.card_under_hand()


def _hand_fell(sitting: Any, look: Look) -> Any:
    return sitting.hand_fell(look)
