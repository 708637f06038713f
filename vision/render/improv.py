"""A game with no board: rows drift, loose tiles lie near, and the whole thing gets turned."""

from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np

from vision.arrays import Array, Points, Shape, Square
from vision.render.crosswords import random_line
from vision.render.rng import Rng
from vision.render.stage import Piece, Setting, Stage
from vision.render.tabletop import turned

_LETTERS = "EEEEEAAAAIIIOOOTTTNNNRRRSSSLLUUDDGGBCMPFHVWYKJXQZ*"
_WAVES = 4
_RACK = 7


class ImprovStage(Stage):
    """The setting's shape is the room that the crossword has to grow in.

    `drift` is about how far, in squares, a tile strays from a true grid. An invisible tile is one
    that is left out of the photograph.
    """

    def __init__(self, setting: Setting, drift: float = 0.25) -> None:
        super().__init__(replace(setting, has_board=False))
        rng = self._rng("drift")
        self._spacing = rng.uniform(1.02, 1.12)
        self._waves = rng.noise(2, _WAVES) * 0.3, rng.noise(_WAVES) * np.pi
        self._sway = rng.noise(_WAVES, 2) * drift / np.sqrt(_WAVES)
        self._angle, self._slide = 0.0, np.zeros(2)
        self._loose: tuple[Piece, ...] = ()

    def turned(self, degrees: float, slide: tuple[float, float] = (0, 0)) -> Self:
        """Return the stage with only its crossword turned, and slid (x, y) squares."""
        stage = copy(self)
        stage._angle, stage._slide = self._angle + np.radians(degrees), self._slide + slide
        return stage

    def littered(self, count: int, keep_clear: Collection[Square], gap: float = 0.6) -> Self:
        """Return the stage with a heap of loose tiles as near to these squares as `gap` allows."""
        rng = self._rng("litter", count, len(keep_clear))
        taken = self._on_table(np.array(list(keep_clear))[:, ::-1] + 0.5)
        heap, loose = rng.choice(list(taken)) + 2 * rng.noise(2), list[Piece]()
        places = heap + 3 * rng.noise(40 * count, 2)
        for at in sorted(places, key=lambda at: np.linalg.norm(at - heap)):
            to_heap = [np.linalg.norm(at - tile.footprint.mean(axis=0)) for tile in loose]
            to_crossword = np.linalg.norm(taken - at, axis=1).min()
            if len(loose) < count and to_crossword > 1.2 + gap and min(to_heap, default=2) > 1.25:
                loose.append(self._flat(rng.choice(_LETTERS), at, rng.uniform(0, 7), rng))
        stage = copy(self)
        stage._loose = tuple(loose)
        return stage

    def _on_table(self, points: Points) -> Points:
        frequencies, phases = self._waves
        drifted = points + np.sin(points @ frequencies + phases) @ self._sway
        away = turned((drifted - self._centre) * self._spacing, self._angle)
        return np.asarray(self._centre + self._slide + away)

    def _place(self, square: Square, letter: str) -> Piece:
        """Drift moves and turns a tile, but leaves it square."""
        tile = super()._place(square, letter)
        x, y = tile.footprint[1] - tile.footprint[0]
        angle = np.arctan2(y, x) + tile.rng.gauss(0, 0.04)
        return self._flat(letter, tile.footprint.mean(axis=0), angle, tile.rng)

    def _spare_tiles(self, canvas: Array) -> Iterator[Piece]:
        """Yield the usual heaps and racks, except any that the turned crossword could run into."""
        for tile in super()._spare_tiles(canvas):
            away = turned(tile.footprint.mean(axis=0) - self._centre - self._slide, -self._angle)
            if (np.abs(away) > self._centre * self._spacing + 1).any():
                yield tile
        for index, tile in enumerate(self._loose):
            yield replace(tile, rng=self._rng("loose", index))


def random_game(shape: Shape, turns: int, rng: Rng) -> list[dict[Square, str]]:
    """Return each turn's new tiles. They lie in one line, and join the older ones."""
    rows, cols = shape
    game: list[dict[Square, str]] = []
    laid: set[Square] = set()
    for _ in range(200 * turns):
        through = rng.choice(sorted(laid)) if laid else (rows // 2, cols // 2)
        fresh, alongside, fits = random_line(through, (2, _RACK), laid, shape, rng)
        if len(game) < turns and fresh and fits and rng.chance(0.2**alongside):
            game.append({square: rng.choice(_LETTERS) for square in fresh})
            laid.update(fresh)
    return game
