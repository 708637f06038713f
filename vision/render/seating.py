"""Players round a rendered table, whose arms come from their shoulders."""

import numpy as np

from vision.render.rng import Rng

_FROM_THE_MIDDLE, _SHOULDERS = 60, 36  # centimetres


class Seating:
    """They sit clockwise and unevenly, and now and then use their other hand."""

    def __init__(self, players: int, rng: Rng) -> None:
        first, self._rng = rng.uniform(0, 360), rng
        self._angles = [
            first + (n + rng.uniform(-0.1, 0.1)) * 360 / players for n in range(players)
        ]

    def bearing(self, seat: int, spot: tuple[float, float] = (0, 0)) -> float:
        """Return the way from a spot, in centimetres from the middle, to a player's shoulder."""
        rng, angle = self._rng, np.radians(self._angles[seat])
        aside = _SHOULDERS / 2 * (1 if rng.chance(0.1) else -1) + rng.gauss(0, 3)
        shoulder = complex(_FROM_THE_MIDDLE, aside) * np.exp(1j * angle)
        return float(np.angle(shoulder - complex(*spot), deg=True) % 360)
