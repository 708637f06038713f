"""A picture of some cards and nothing else, since hands are secret."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorekeeper.session.evidence import Polygon, rounded
from vision.arrays import Picture, Points
from vision.capture.photos import as_jpeg

_CARD_PIXELS, _LONGEST_SIDE = 240, 1100
_MARGIN = 0.12  # card lengths


def card_length(outline: Points) -> float:
    return float(np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).max())


def close_up(picture: Picture, outlines: Sequence[Points]) -> tuple[bytes, list[Polygon]]:
    """Return a JPEG in which all else is cut away or blurred, and where each card lies in it."""
    length, corners = max(map(card_length, outlines)), np.concatenate(outlines)
    bounds = np.array(picture.shape[1::-1])
    low = np.clip(corners.min(axis=0) - _MARGIN * length, 0, bounds - 1).astype(int)
    high = np.clip(corners.max(axis=0) + _MARGIN * length, low + 1, bounds).astype(int)
    zoom = min(1, _CARD_PIXELS / length, _LONGEST_SIDE / (high - low).max())
    size = np.maximum(1, np.round((high - low) * zoom)).astype(int)
    crop = picture[low[1] : high[1], low[0] : high[0]]
    sharp = cv2.resize(crop, size.tolist(), interpolation=cv2.INTER_AREA)
    shown = np.zeros(sharp.shape[:2], np.uint8)
    for outline in outlines:
        centre = outline.mean(axis=0)
        widened = centre + (outline - centre) * (1 + 2 * _MARGIN)
        cv2.fillConvexPoly(shown, np.round((widened - low) * zoom).astype(np.int32), (1,))
    smear = max(3, round(0.4 * length * zoom))
    blurred = cv2.copyTo(sharp, shown, cv2.blur(sharp, (smear, smear)))
    shares = (((outline - low) / (high - low)).tolist() for outline in outlines)
    return as_jpeg(blurred, quality=75), [*map(rounded, shares)]
