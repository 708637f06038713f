"""The last clear look at a crossword, and what it says about a later picture."""

from collections.abc import Collection, Mapping

import cv2
import numpy as np

from vision.arrays import Array, Picture, Square
from vision.tiles.crosswords import mask_of
from vision.tiles.inputs import straighten
from vision.tiles.matching import plain
from vision.tiles.reading import Reading

_PIXELS = 8  # a square
_NUDGE = 0.4  # squares
_EXPOSURE, _CHANGE = 0.35, 0.12  # as logs of ratios of brightness
_SAME_TABLE, _COVERED = 0.08, 0.35  # shares of the bare table that have changed


class Memory:
    def __init__(self, picture: Picture, reading: Reading, played: Mapping[Square, str]) -> None:
        self.reading, self.tiles, self._played = reading, reading.tiles, dict(played)
        self._table = self._from_above(picture)
        self._bare = ~self._around(self.tiles, _PIXELS // 2)

    @property
    def mirrored(self) -> bool:
        return bool(np.linalg.det(self.reading.grid.axes).mean() < 0)

    def is_of(self, played: Mapping[Square, str]) -> bool:
        """Return whether this look was of these tiles, and not of typed ones or another game's."""
        if self.tiles.keys() == played.keys() or self._played.items() & played.items():
            return True
        shared = self.tiles.keys() & played.keys()
        return 2 * sum(plain(self.tiles[s]) == plain(played[s]) for s in shared) >= len(shared) > 0

    def unmoved(self, reading: Reading) -> bool:
        """Whether the tiles that both have are still where they were."""
        shared = list(self.tiles.keys() & reading.tiles.keys())
        if len(shared) < min(2, len(self.tiles)):
            return False
        now, before = (
            look.grid.centres[tuple(np.subtract(shared, look.origin).T)]
            for look in (reading, self.reading)
        )
        moved = np.median(np.linalg.norm(now - before, axis=1))
        return bool(moved < _NUDGE * self.reading.grid.pitch)

    def same_table(self, picture: Picture) -> bool:
        """Whether the table round the tiles looks as it did, allowing for exposure."""
        change = self._change(picture)[self._bare]
        exposure = np.median(change)
        changed = np.abs(change - exposure).max(axis=-1) > _CHANGE
        return bool(abs(exposure) < _EXPOSURE and changed.mean() < _SAME_TABLE)

    def covered(self, picture: Picture, reading: Reading) -> bool:
        """Whether tiles seem to have gone only because something lies over that part of the table.

        The nets can take the edge of a hand for bare table.
        """
        now = reading.tiles.keys()
        if self.tiles.keys() <= now or not self.unmoved(reading):
            return False
        change = self._change(picture)
        changed = np.abs(change - np.median(change[self._bare], axis=0)).max(axis=-1) > _CHANGE
        beside = self._around(self.tiles.keys() - now, _PIXELS) & self._bare
        beside &= ~self._around(now, _PIXELS // 2)
        return bool(changed[beside].sum() > _COVERED * beside.sum())

    def _from_above(self, picture: Picture) -> Picture:
        return cv2.blur(straighten(picture, self.reading.grid.padded(1), _PIXELS), (3, 3))

    def _change(self, picture: Picture) -> Array:
        """Return the log ratio of each pixel of the table to what it was.

        Noise would swamp the ratios of the darkest pixels, so all are lifted a little.
        """
        return np.asarray(np.log((self._from_above(picture) + 20.0) / (self._table + 20.0)))

    def _around(self, squares: Collection[Square], pixels: int) -> Array:
        mask = np.pad(mask_of(squares, self.reading.origin, self.reading.survey), 1)
        blocks = np.kron(mask, np.ones((_PIXELS, _PIXELS))).astype(np.uint8)
        return cv2.dilate(blocks, np.ones((2 * pixels + 1,) * 2)) > 0
