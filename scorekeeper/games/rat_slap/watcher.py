"""Watching Egyptian Rat Slap, where a hand on the pile is a move too."""

from dataclasses import replace
from math import inf
from typing import cast

from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.games.rat_slap.table import RatSlapTable
from scorekeeper.layouts.pile import pile_change
from vision.capture.video import Frame
from vision.cards.seen import Face, Look

_SAME_HAND = 1.0  # seconds after a hand has left, within which a new card is one that it laid
_DWELL = 0.25  # seconds; a hand that lays a card is gone sooner
_COVERED, _STIRRING = 0.5, 0.3  # shares of the top card


class SlapWatcher(HouseWatcher):
    _top: tuple[Look, Face] | None = None  # and the look that last showed it
    _is_held, _came_at, _hand_at = False, inf, -inf

    @property
    def is_hasty(self) -> bool:
        """False while the pile may be being collected, when its old cards slide into view."""
        state = self.session.log.state
        return state.won_by is None and not state.slapped

    def watch(self, frame: Frame, look: Look | None) -> None:
        super().watch(frame, look)
        if look and look.landed and 0 <= frame.time - self._hand_at < _SAME_HAND:
            self.change(lambda now: cast(RatSlapTable, now.table).card_under_hand())
        if look and (look.landed or look.gone or not self._is_held):
            look = replace(look, landed=(), gone=())
            showing = pile_change(look, self.session).showing
            top = max(showing, key=lambda face: (face.whole, face.since), default=None)
            self._top, self._is_held, self._hand_at = (look, top) if top else None, False, -inf
        elif self._top:
            self._feel(*self._top, frame.time)

    def _feel(self, look: Look, top: Face, time: float) -> None:
        """Log a slap once for each time that a hand comes down on the top card and stays."""
        hands, motion = self.tracker.hands, self.tracker.hands.motion
        is_covered = hands.over(top.outline) > _COVERED
        self._came_at = min(self._came_at, time) if is_covered else inf
        is_down = is_covered and time - motion.last_moved(top.outline, _STIRRING) >= _DWELL
        if is_down and not self._is_held and not self.session.disputes:
            # The fingers reach well past the card, and other hands may have fallen on it since.
            around = top.centre + 2 * (top.outline - top.centre)
            side = hands.side_reaching(around, self._came_at, self._came_at)
            self.change(lambda now: cast(RatSlapTable, now.table).hand_fell(look, side))
        self._is_held = is_down or (self._is_held and is_covered)
        if self._is_held:
            self._hand_at = time
