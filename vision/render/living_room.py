"""What a real evening does to a film: a wobbling stand, shadows, and a camera that hunts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.capture.video import Frame
from vision.render.rng import Rng

_SHADE_WIDTH = 160  # pixels at which shadows are drawn


@dataclass(frozen=True)
class LivingRoom:
    """Lengths are in shares of the picture's width. Set any to 0 to leave that trouble out."""

    seed: int = 0
    jitter: float = 0.002
    drift: float = 0.015
    knock: float = 0.015  # the size of a jolt, of which there is one every half minute or so
    shadow: float = 0.5  # how much of the light somebody who leans in takes away
    blur: float = 0.003  # while the focus hunts
    exposure: float = 0.25  # the largest step; the white balance steps by a third as much
    dropped: float = 0.05  # the share of frames that never arrive
    noise: float = 3  # grey levels

    def film(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            rng = Rng(f"{self.seed} {frame.time}")
            if rng.chance(self.dropped):
                continue
            picture = self._lit(frame.picture, frame.time)
            picture = self._focused(self._shaken(picture, frame.time, rng), frame.time)
            grain = _grain(picture.shape, self.noise, rng.randrange(3))
            yield Frame(cv2.add(picture, grain, dtype=cv2.CV_8U), frame.time)

    def _spell(self, what: str, time: float, seconds: float) -> tuple[Rng, float]:
        """Return the chances of the spell that a time falls in, and how far into it that is."""
        number, share = divmod(time / seconds + Rng(f"{self.seed} {what}").random(), 1)
        return Rng(f"{self.seed} {what} {number}"), share

    def _sway(self, what: str, time: float, period: float) -> float:
        rng = Rng(f"{self.seed} {what}")
        return float(np.sin(2 * np.pi * (time / period / rng.uniform(0.7, 1.4) + rng.random())))

    def _lit(self, picture: Picture, time: float) -> Picture:
        height, width = picture.shape[:2]
        rng, share = self._spell("shadow", time, 19)
        shade = np.zeros((round(_SHADE_WIDTH * height / width), _SHADE_WIDTH), np.float32)
        # A head and shoulders come in from one side, sway there, and go.
        lean = min(1, 6 * share, 6 * (1 - share)) * rng.chance(0.7) + 0.1 * self._sway(
            "lean", time, 4
        )
        side, size = rng.uniform(0, 2 * np.pi), np.array(shade.shape[::-1])
        centre = size * (0.5 + (1.1 - 0.75 * lean) * np.array([np.cos(side), np.sin(side)]))
        axes = _SHADE_WIDTH * rng.uniform(0.5, 0.7), _SHADE_WIDTH * rng.uniform(0.3, 0.5)
        cv2.ellipse(shade, (centre.tolist(), axes, np.degrees(side)), (1,), -1, cv2.LINE_AA)
        shade = cv2.GaussianBlur(shade, (0, 0), _SHADE_WIDTH * rng.uniform(0.012, 0.04))
        depth = self.shadow * rng.uniform(0.4, 1)
        rng, _ = self._spell("exposure", time, 7)
        tint = [rng.uniform(-1, 1) * self.exposure / 3 for _ in range(3)]
        gains = np.exp(rng.uniform(-1, 0.6) * self.exposure + np.array(tint, np.float32))
        light = cv2.resize((1 - depth * shade)[..., None] * gains, (width, height))
        return cv2.multiply(picture, light.astype(np.float32), dtype=cv2.CV_8U)

    def _shaken(self, picture: Picture, time: float, rng: Rng) -> Picture:
        height, width = picture.shape[:2]
        jolt, _ = self._spell("knock", time, 29)
        shift = [
            rng.gauss(0, self.jitter)
            + self.drift * self._sway(axis, time, 40)
            + self.knock * jolt.uniform(-1, 1)
            for axis in "xy"
        ]
        degrees = np.degrees(self.drift * self._sway("roll", time, 50))
        warp = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        warp[:, 2] += width * np.array(shift)
        return cv2.warpAffine(picture, warp, (width, height), borderMode=cv2.BORDER_REFLECT)

    def _focused(self, picture: Picture, time: float) -> Picture:
        _, share = self._spell("focus", time, 17)
        sigma = self.blur * picture.shape[1] * max(0, 1 - abs(share - 0.5) * 30)
        return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.3 else picture


@lru_cache(maxsize=3)
def _grain(shape: tuple[int, ...], levels: float, number: int) -> Array:
    return (levels * Rng(f"grain {number}").noise(*shape)).round().astype(np.int8)
