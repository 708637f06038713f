"""How far apart two cards lie."""

import cv2
import numpy as np

from vision.arrays import Points


def gap_between(one: Points, other: Points) -> float:
    """Return the pixels between the nearest edges of two outlines, or 0 if they touch."""
    first, second = one.astype(np.float32), other.astype(np.float32)
    if cv2.intersectConvexConvex(first, second)[0] > 0:
        return 0
    inside = max(
        cv2.pointPolygonTest(outline, corner, True)
        for outline, corners in ((first, second), (second, first))
        for corner in corners.tolist()
    )
    return max(0, -inside)
