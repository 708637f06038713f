"""Single pictures of the table, to teach from or to settle a match on. No game sees them."""

import secrets
import threading
from collections import deque
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import teach_picture
from scorekeeper.errors import Refused
from vision.arrays import Array, Picture
from vision.capture.video import Frame
from vision.cards.taught.naming import Snapshot
from vision.cards.taught.reading import Half, SeenCard
from vision.motion.light import differs, lit_like, shrunk

Wait: TypeAlias = Literal["moving", "unchanged"]

_KEPT = 6
_SETTLES_IN = 0.5  # seconds
_A_CARD = 0.002  # of the picture: a part of even a small one


@dataclass(frozen=True, eq=False)
class Still:
    picture: Picture
    cards: tuple[SeenCard, ...] = ()  # once it has been read
    key: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def unknown(self) -> list[Half]:
        halves = (half for card in self.cards if card.face_up for half in card.halves)
        return [half for half in halves if half.picture is None and half.legible]

    def unknown_at(self, place: int) -> Half:
        if not 0 <= place < len(self.unknown):
            raise Refused("That unknown picture is gone: show the card again.")
        return self.unknown[place]

    def snapshot_of(self, place: int) -> Snapshot:
        """Return an unknown picture as it would be taught: square on, and upright."""
        corners, trial = self.unknown_at(place).corners, Deck("", len(self.cards[0].halves))
        return teach_picture(trial, self.picture, corners).pictures[0].snapshots[0]


class Stills:
    """The last few stills, kept in memory only."""

    def __init__(self) -> None:
        self._kept: deque[Still] = deque(maxlen=_KEPT)

    def keep(self, still: Still) -> Still:
        self._kept.append(still)
        return still

    def find(self, key: str) -> Still:
        for still in [*self._kept]:
            if still.key == key:
                return still
        raise Refused("That picture of the table is gone: show the cards again.")


class Shutter:
    """Picks one frame of each spread: the first after the hands have left it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: Array | None = None
        self._taken: Array | None = None
        self._moved_at = 0.0

    def forget(self) -> None:
        """Forget the last frame taken, so that an unchanged table is taken again."""
        self._taken = None

    def wait(self, frame: Frame, at_once: bool = False) -> Wait | None:
        """Return why this frame should not be taken, or None to take it."""
        small = shrunk(frame.picture)
        with self._lock:
            if _has_changed(self._last, small):
                self._last, self._moved_at = small, frame.time
            if not at_once and frame.time - self._moved_at < _SETTLES_IN:
                return "moving"
            if not at_once and not _has_changed(self._taken, small):
                return "unchanged"
            self._taken = small
            return None


def _has_changed(before: Array | None, now: Array) -> bool:
    if before is None or before.shape != now.shape:
        return True
    return bool(differs(now, lit_like(before, now)).mean() >= _A_CARD)
