"""The cards that have come to rest, from one frame to the next."""

from vision.capture.video import Frame
from vision.cards.inputs import overlap
from vision.cards.taught.motion import Motion
from vision.cards.taught.reading import CardReader, SeenCard

# In seconds of the frames' own time.
_READ_EVERY = 0.35
_RESTS_IN = 0.35
_GONE_IN = 1.2  # A card under a hand looks just like one that has gone.

_SAME_PLACE = 0.7
_UNDER_A_HAND = 0.15


class Resting:
    """Only the cards have to be still: players may fidget beside them."""

    def __init__(self, reader: CardReader, motion: Motion) -> None:
        self._reader, self._motion = reader, motion
        self._read: list[SeenCard] = []
        self._read_at = -1e9
        self._rested: list[SeenCard] = []
        self._began: float | None = None

    def cards(self, frame: Frame) -> list[SeenCard] | None:
        """None while those that were lying face up are being handled. `motion` has seen `frame`."""
        moved = self._motion.last_moved
        if moved() > self._read_at and frame.time - self._read_at >= _READ_EVERY:
            # One that was unknown may only have been blurred.
            earlier = [
                card
                for card in self._read
                if None not in card.pictures or moved(card.corners) < self._read_at
            ]
            self._read = self._reader.read_frame(frame.picture, earlier=earlier)
            self._read_at = frame.time
        # What shows no known picture may be a player's own stack, with a hand on it all evening.
        known = (card for card in self._rested if set(card.pictures) != {None})
        if not all(self._is_settled(card, frame) for card in known):
            return None
        still = [card for card in self._read if self._is_still(card, frame, _RESTS_IN)]
        self._began = frame.time if self._began is None else self._began
        if len(still) < len(self._read) and frame.time - self._began < _GONE_IN:
            return None  # At first nothing has been seen to lie still, but the table is not empty.
        self._rested = still
        return self._rested

    def _is_settled(self, card: SeenCard, frame: Frame) -> bool:
        now = in_its_place(card, self._read)
        if now and now.hidden.mean() > card.hidden.mean() + _UNDER_A_HAND:
            return False
        return self._is_still(card, frame, _RESTS_IN if now else _GONE_IN)

    def _is_still(self, card: SeenCard, frame: Frame, seconds: float) -> bool:
        return self._motion.last_moved(card.corners) <= min(self._read_at, frame.time - seconds)


def in_its_place(card: SeenCard, others: list[SeenCard]) -> SeenCard | None:
    return next((o for o in others if overlap(card.corners, o.corners) > _SAME_PLACE), None)
