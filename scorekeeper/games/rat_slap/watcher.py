"""Watching Egyptian Rat Slap, where a hand on the pile is a move too."""

from dataclasses import replace
from typing import cast

from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.games.rat_slap.table import RatSlapTable
from scorekeeper.layouts.pile import pile_change
from vision.capture.video import Frame
from vision.cards.indexed.seen import Look
from vision.cards.indexed.slap import Slaps

_SAME_HAND = 1.0  # seconds after a hand has left, within which a new card is one that it laid


class SlapWatcher(HouseWatcher):
    _top: tuple[Look, Slaps] | None = None
    _hand_at = -1e9

    @property
    def is_hasty(self) -> bool:
        """False while the pile may be being collected, when its old cards slide into view."""
        state = self.session.log.state
        return state.won_by is None and not state.slapped

    def watch(self, frame: Frame, look: Look | None) -> None:
        super().watch(frame, look)
        if look and look.landed and 0 <= frame.time - self._hand_at < _SAME_HAND:
            self.change(lambda now: cast(RatSlapTable, now.table).card_under_hand())
        # A picture with the hand in it would make the bare card look like the next slap.
        if look and (look.landed or look.gone or not (self._top and self._top[1].is_held)):
            showing = pile_change(replace(look, landed=(), gone=()), self.session).showing
            top = max(showing, key=lambda face: (face.whole, face in look.landed), default=None)
            self._top = (look, Slaps(look.picture, top.outline)) if top else None
            self._hand_at = -1e9
        elif self._top:
            under, slaps = self._top
            if slaps.lands_in(frame) and not self.session.disputes:
                under = replace(under, landed=(), gone=())
                self.change(lambda now: cast(RatSlapTable, now.table).hand_fell(under))
            if slaps.is_held:
                self._hand_at = frame.time
