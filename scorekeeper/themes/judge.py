"""Proposes which plays fit a theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorekeeper.themes.encoder import Encoder

CONFIDENT = 0.9


@dataclass(frozen=True)
class Opinion:
    reading: str
    chance: float  # that the play fits

    @property
    def related(self) -> bool:
        return self.chance >= 0.5

    @property
    def confident(self) -> bool:
        """Fit to score at once, with nobody claiming it."""
        return self.chance >= CONFIDENT


class Judge:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder)

    def opinions(self, theme: str, plays: Sequence[str]) -> list[Opinion]:
        """A play is its tiles, with `*` for a wildcard, or a reading with spaces."""
        vectors = self._encoder.encode([theme, *plays])
        chances = 1 / (1 + np.exp(-18 * (vectors[1:] @ vectors[0] - 0.33)))
        return [Opinion(play, float(chance)) for play, chance in zip(plays, chances, strict=True)]
