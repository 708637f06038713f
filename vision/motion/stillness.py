"""When each part of the picture last moved, so that one pile can rest while another is played."""

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.capture.video import Frame
from vision.motion.light import WIDTH, differs, lit_like, mask_of, shrunk

_SPECKS = 3  # so few changed pixels are noise
_SPECK_SHARE = 0.01  # and so is so little of a card
LONGEST_GAP = 3.0  # seconds without a frame, in which anything may have happened
_MEMORY = 0.7  # seconds; over longer, what is left of each shadow's edge would add up to a change
_BESIDE = np.ones((3, 3), np.uint8)


class Motion:
    """Each pixel is compared with its recent past, so that a creeping hand is noticed too."""

    def __init__(self) -> None:
        self._anchor: Array = np.zeros((0, 0, 3), np.float32)
        self.small = self._anchor  # the latest frame
        self.stirred: Array = np.zeros((0, 0))  # the time at which each of its pixels last moved
        self.zoom, self.time = 1.0, 0.0

    def see(self, frame: Frame) -> None:
        gap = frame.time - self.time
        self.zoom, self.time = WIDTH / frame.picture.shape[1], frame.time
        self.small = small = shrunk(frame.picture)
        if not 0 <= gap < LONGEST_GAP or small.shape != self._anchor.shape:
            self._anchor, self.stirred = small, np.full(small.shape[:2], frame.time)
            return
        expected = lit_like(self._anchor, small)
        changed = differs(small, expected)
        self.stirred[changed] = frame.time
        fading = min(gap, _MEMORY) / (gap + _MEMORY)
        expected = cv2.addWeighted(expected, 1 - fading, small, fading, 0)
        # Beside a change are changes just too small to count, which a flicker would tip over.
        self._anchor = cv2.copyTo(small, cv2.dilate(changed.view(np.uint8), _BESIDE), expected)

    def last_moved(self, area: Points | None = None, share: float | None = None) -> float:
        """Return the time since which less than a `share` of an outline, or of all, has stirred."""
        times = self.stirred.ravel()
        if area is not None:
            times, share = (
                self.stirred[mask_of(area, self.stirred, self.zoom)],
                share or _SPECK_SHARE,
            )
        specks = max(_SPECKS, round((share or 0) * len(times)))
        # Most of the times are equal, which makes `partition` ten times slower than this.
        return float(np.sort(times)[-specks]) if len(times) >= specks else 0
