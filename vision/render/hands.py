"""An arm reaching into the picture."""

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.render.paint import as_alpha, blend, flat, shade
from vision.render.rng import Rng
from vision.render.tabletop import turned


def reach(canvas: Array, palm: Points, towards_shoulder: float, pitch: float, rng: Rng) -> Array:
    """Draw a hand at `palm` with its arm leaving at the given angle. Returns what it covers."""
    height, width = canvas.shape[:2]
    size = pitch * rng.uniform(1.3, 2.6)  # half a palm
    skin, sleeve = np.zeros((2, height, width), np.uint8)
    creases = np.zeros_like(skin)

    def limb(mask: Array, start: Points, end: Points, girth: float, ink: int = 255) -> None:
        a, b = (palm + size * turned(np.array([start, end]), towards_shoulder)).astype(int).tolist()
        cv2.line(mask, a, b, (ink,), max(1, round(girth * size)), cv2.LINE_AA)

    origin, far = np.zeros(2), np.array([(height + width) / size, 0])
    limb(skin, origin, far, rng.uniform(1.2, 1.7))
    limb(skin, origin, np.array([0.3, 0]), 2)
    if rng.chance(0.8):
        spread, length = rng.uniform(0.08, 0.3), rng.uniform(1.2, 2.3)
        for finger in (-1.5, -0.5, 0.5, 1.5, rng.choice([-4, 4])):
            knuckle = np.array([-0.4, 0.42 * np.clip(finger, -1.7, 1.7)])
            tip = knuckle + turned(np.array([-length * rng.uniform(0.6, 1), 0]), -finger * spread)
            limb(skin, knuckle, tip, 0.44)
            limb(creases, knuckle, tip, 0.52)
            limb(creases, knuckle * (0, 1), tip, 0.4, ink=0)
    if rng.chance(0.5):
        limb(sleeve, np.array([rng.uniform(2, 4), 0]), far, rng.uniform(1.8, 2.6))

    covered = as_alpha(np.maximum(skin, sleeve))
    drop = np.array([[1, 0, rng.gauss(0, size / 2)], [0, 1, rng.gauss(0, size / 2)]])
    shadow = cv2.blur(cv2.warpAffine(covered, drop, (width, height)), (int(size),) * 2)
    shade(canvas, 1 - rng.uniform(0, 0.5) * shadow)

    arm = flat(height, width, rng.colour((8, 32), (0.2, 0.6), (0.3, 1)))
    blend(arm, rng.colour(), as_alpha(sleeve))
    roundness = cv2.blur(covered, (int(size * 0.8),) * 2) - 1
    folds = rng.field(height, width, size / 2) * (0.06 + 0.2 * as_alpha(sleeve))
    relief = roundness * 0.8 + folds - 0.4 * cv2.blur(as_alpha(creases), (5, 5))
    shade(arm, 1 + max(0, rng.uniform(-0.25, 1)) * relief)
    blend(canvas, arm, covered)
    return covered
