"""Two-picture decks that are hard to read: white ones with miniatures, and ones with twins."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.cards.art import Art, place
from vision.render.cards.designs import WHITE, TwoPictures
from vision.render.rng import Rng


class Miniatures(TwoPictures):
    """White cards whose pictures face opposite ways, and are repeated small in the corners."""

    def __init__(self, seed: int, art: Art | None = None) -> None:
        super().__init__(seed, art)
        rng = self.rng("miniatures")
        self.stock, self.opposed = WHITE, True
        self._miniatures, self._miniature = rng.choice([1, 2, 2]), rng.uniform(22, 36)
        self._ground = rng.choice(["none", "pale", "pale", "bold", "mixed"])
        self._left = round(self._miniature) + max(3, self.border // 2) + 3
        self._right = self.width - max(4, self.border)


class LookAlikes(TwoPictures):
    """From `originals` on, each picture is an earlier one in other colours, or with one detail."""

    def __init__(self, seed: int, originals: int, art: Art | None = None) -> None:
        super().__init__(seed, art)
        self._originals, self._tint_varies = originals, False
        self._ground = self.rng("ground").choice(["none", "pale", "bold"])

    def rng(self, *purpose: object) -> Rng:
        match purpose:
            case "picture", int(picture):
                return super().rng("picture", picture % self._originals)
        return super().rng(*purpose)

    def drawing(self, picture: int, rng: Rng) -> Array:
        figure = super().drawing(picture % self._originals, rng)
        if picture < self._originals:
            return figure
        change = _recoloured if picture % 2 else _with_a_detail
        return change(figure, self.rng("twin", picture))


def _recoloured(figure: Array, rng: Rng) -> Array:
    """Return the figure with its hues turned. A grey one is dyed."""
    hsv = cv2.cvtColor(np.ascontiguousarray(figure[..., :3]) / 255, cv2.COLOR_RGB2HSV)
    hsv[..., 0] = (hsv[..., 0] + rng.uniform(70, 290)) % 360
    if np.average(hsv[..., 1], weights=figure[..., 3]) < 0.3:
        hsv[..., 1] = np.maximum(hsv[..., 1], 0.6)
    return np.dstack([255 * cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB), figure[..., 3]])


def _with_a_detail(figure: Array, rng: Rng) -> Array:
    """Return the figure with something like a hat or a badge, a third as wide as itself."""
    detail, side = Art().drawing(rng), len(figure)
    x, y = (side * rng.uniform(0.3, 0.7) for _ in "xy")
    colour, alpha = figure[..., :3].copy(), np.dstack([figure[..., 3]] * 3)
    place(colour, detail, x, y, 0.45 * side)
    place(alpha, np.dstack([np.ones_like(detail[..., :3]), detail[..., 3]]), x, y, 0.45 * side)
    return np.dstack([colour, alpha[..., 0]])
