"""The seeded randomness that every part of a scene draws on."""

import colorsys
import random

import cv2
import numpy as np

from vision.arrays import Array

Range = tuple[float, float]


class Rng(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Return a log-uniform number, as suits sizes and gains."""
        return float(low * (high / low) ** self.random())

    def colour(
        self, hue: Range = (0, 360), saturation: Range = (0, 1), value: Range = (0.05, 1)
    ) -> Array:
        rgb = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 360 / 360, self.uniform(*saturation), self.uniform(*value)
        )
        return 255 * np.array(rgb, np.float32)

    def noise(self, *shape: int) -> Array:
        return np.random.default_rng(self.getrandbits(64)).standard_normal(shape, np.float32)

    def field(self, height: int, width: int, grain: float, streak: float = 1) -> Array:
        """Return smooth noise with features `grain` pixels tall and `streak` times as wide."""
        coarse = self.noise(int(height / grain) + 2, int(width / grain / streak) + 2)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def brightness(colour: Array) -> float:
    return float(colour @ (0.3, 0.59, 0.11))
