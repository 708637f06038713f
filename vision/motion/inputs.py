"""The input of the nets that compare two pictures. Training and play both make it here."""

import cv2
import numpy as np

from vision.arrays import Array

HANDS = "hands"
LONGEST_SIDE, MULTIPLE = 128, 16  # pixels
CHANNELS = 6


def pair(table: Array, now: Array, longest: float = LONGEST_SIDE) -> Array:
    """Return a frame stacked on the logarithm of its ratio to the table as it was before.

    In the ratio a shadow is grey and smooth, and an arm shows the table's pattern in negative.
    """
    zoom = longest / max(now.shape) / MULTIPLE
    size = [MULTIPLE * max(1, round(side * zoom)) for side in now.shape[1::-1]]
    table, now = (
        cv2.resize(one, size, interpolation=cv2.INTER_AREA).astype(np.float32, copy=False)
        for one in (table, now)
    )
    return np.dstack([now, 100 * cv2.log(cv2.divide(now + 10, table + 10))])
