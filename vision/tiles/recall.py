"""How each square of a board looked when it was read, so that only changes are read again."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vision.arrays import Array, Picture
from vision.tiles.glances import alike, glances
from vision.tiles.inputs import AT_BLANK
from vision.tiles.models import TileNet
from vision.tiles.reading import Reading, read_squares
from vision.tiles.survey import Survey

_SETTLED = 0.99  # a confidence that another look would not better
_EARLIER_SHARE = 0.6  # of a doubtful square's odds, while it looks the same


@dataclass(frozen=True, eq=False)
class Recall:
    reading: Reading
    looks: Array  # as `glances` gives them
    offsets: Array  # rows x cols x 1 x 2: where each was taken, in squares from the centre

    @classmethod
    def of(cls, picture: Picture, reading: Reading) -> Self:
        grid, tops = reading.grid, reading.survey.tops
        offsets = (tops - grid.centres)[..., None, :] @ np.linalg.inv(grid.axes)
        return cls(reading, glances(picture, grid, tops), offsets)

    def unchanged(self, picture: Picture, upright: Survey) -> Array:
        grid = upright.grid
        now = glances(picture, grid, grid.centres + (self.offsets @ grid.axes)[..., 0, :])
        return np.asarray(alike(now, self.looks) & self.reading.visible & upright.in_view)

    def reread(self, picture: Picture, upright: Survey, net: TileNet) -> "Recall":
        """Return the recall of a new picture, reading only changed or doubtful squares.

        What looks the same is the same, even if the nets take its shadow for a hand.
        """
        before, same = self.reading, self.unchanged(picture, upright)
        lettered = before.odds[..., :AT_BLANK].max(axis=-1) > _SETTLED
        kept = same & (lettered | upright.hidden)
        content = np.where(kept[..., None], before.survey.content, upright.content)
        fresh = read_squares(picture, replace(upright, content=content), net, leaving=kept)
        earlier = np.where(kept, 1, _EARLIER_SHARE * (same & (before.confidence < _SETTLED)))
        odds = earlier[..., None] * before.odds + (1 - earlier[..., None]) * fresh.odds
        now = Recall.of(picture, replace(fresh, odds=odds))
        # The first look stays the measure, so that a slow change adds up and is noticed.
        now.looks[kept], now.offsets[kept] = self.looks[kept], self.offsets[kept]
        return now
