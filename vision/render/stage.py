"""One game set on one table under one camera, photographed with any tiles on it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points, Shape, Square
from vision.render import hands, optics, tabletop
from vision.render.board_art import BoardArt
from vision.render.crosswords import random_letter
from vision.render.lettering import BUNDLED_FONTS
from vision.render.paint import as_alpha, box, draw_polygon, fill, hull, paste, shade
from vision.render.rng import Rng
from vision.render.tabletop import turned
from vision.render.tile_art import TileArt
from vision.render.viewpoint import Pose, Viewpoint

_OVERHEAD = Pose()
_UNIT = box(-0.5, -0.5, 0.5, 0.5)


@dataclass(frozen=True)
class Setting:
    """The parameters of a `Stage`. All else about it is drawn from the seed."""

    seed: int
    shape: Shape = (15, 15)
    pose: Pose = _OVERHEAD
    size: tuple[int, int] = (1280, 960)
    fill: float = 0.8  # of the picture, taken by the grid
    wear: float = 0  # 0 is a tidy table in good light, and 1 the worst that is still legible
    has_board: bool = True
    fonts: Sequence[Path] = BUNDLED_FONTS
    misleading: bool = False  # whether bare squares may shine like blanks, and blanks bear marks


@dataclass(frozen=True)
class Scene:
    picture: Picture
    nodes: Points  # the corners of the squares, (rows + 1) x (cols + 1)
    letters: Array  # rows x cols of "A" to "Z", "*" or "."
    tops: Points  # rows x cols x 4: each tile's top face, or the square itself where it is empty
    loose: Points  # the centres of tiles that are not in play
    hidden: Array  # how much of each pixel a hand covers


@dataclass(frozen=True)
class Piece:
    """A tile, where it lies."""

    letter: str
    footprint: Points
    heights: Array  # of the top face's corners
    rng: Rng


class Stage:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        rows, cols = setting.shape
        rng = self._rng("set")
        self._tiles = self._design_tiles(rng)
        self._grid = box(0, 0, cols, rows)
        self._centre = self._grid.mean(axis=0)
        self._view = Viewpoint.framing(
            self._grid, setting.pose, setting.size, setting.fill, rng.choice([1, 1, 1.08])
        )
        self._pitch = self._view.pitch(self._centre)
        self._side = 2 * int(np.clip(self._pitch * 0.62, 14, 48))
        self._shadow = rng.noise(2) * 0.35, rng.uniform(0.1, 0.75), rng.uniform(0.015, 0.07)
        self._side_colour = self._tiles.face * rng.uniform(0.5, 1.02)
        self._backdrop = self._lay_table(rng)

    def photograph(
        self,
        tiles: Mapping[Square, str],
        hand: Square | None = None,
        mug: Square | None = None,
        nudged: Collection[Square] = (),
    ) -> Scene:
        """Render these tiles. One on the same square looks the same every time, unless nudged."""
        canvas, wear = self._backdrop.copy(), self.setting.wear
        in_play = {square: self._place(square, letter) for square, letter in tiles.items()}
        in_play |= {square: _nudged(in_play[square]) for square in nudged}
        spare = list(self._spare_tiles(canvas))
        self._draw_tiles(canvas, [*in_play.values(), *spare])
        if mug is not None:
            place = self._on_table(np.array(mug[::-1]) + 0.5)
            tabletop.stand_mug(canvas, self._view, place, self._rng("mug"))
        hidden = np.zeros(canvas.shape[:2], np.float32)
        if hand is not None:
            rng = self._rng("hand")
            palm = self._view.project(self._on_table(np.array(hand[::-1]) + 0.5), 1.5)
            hidden = hands.reach(canvas, palm, rng.uniform(0, 2 * np.pi), self._pitch, rng)
        rng = self._rng("light")
        if rng.chance(0.2 * wear):
            optics.glare(canvas, self._pitch, rng.uniform(0.2, 0.6), rng)
        optics.light(canvas, wear, rng)

        rows, cols = self.setting.shape
        corners = np.indices((rows + 1, cols + 1))[::-1].transpose(1, 2, 0)
        letters = np.full((rows, cols), ".")
        tops = self._view.project(self._on_table(corners[:-1, :-1, None] + _UNIT + 0.5))
        for square, tile in in_play.items():
            letters[square], tops[square] = tile.letter, self._top(tile)
        loose = np.array([self._top(tile).mean(axis=0) for tile in spare]).reshape(-1, 2)
        picture = optics.develop(canvas, self._pitch, wear, rng)
        nodes = self._view.project(self._on_table(corners))
        return Scene(picture, nodes, letters, tops, loose, hidden)

    def _rng(self, *purpose: object) -> Rng:
        return Rng(repr((self.setting.seed, *purpose)))

    def _design_tiles(self, rng: Rng) -> TileArt:
        return TileArt(rng, self.setting.fonts, self.setting.wear, self.setting.misleading)

    def _on_table(self, points: Points) -> Points:
        """Return where points of the grid lie. A board stays put."""
        return points

    def _lay_table(self, rng: Rng) -> Array:
        setting = self.setting
        canvas = tabletop.table(self._view, rng)
        places = [self._beside_board(rng.uniform(4, 7), rng) for _ in range(rng.randrange(5))]
        tabletop.scatter_things(canvas, self._view, places, setting.fonts, rng)
        if setting.has_board:
            board = BoardArt(setting.shape, self._side, self._tiles.face, setting.fonts, rng)
            if setting.misleading and rng.chance(0.45):
                board.glint(self._tiles.face)
            edge = self._view.project(board.outline, -rng.uniform(0.05, 0.5))
            fill(canvas, rng.colour(value=(0, 0.3)), edge)
            paste(canvas, board.sprite(), self._view.project(board.outline))
        if rng.chance(0.3 * setting.wear):
            optics.glare(canvas, self._pitch, rng.uniform(0.4, 1.1), rng)
        return canvas

    def _beside_board(self, gap: float, rng: Rng) -> Points:
        direction = turned(np.array([1, rng.uniform(-1, 1)]), rng.randrange(4) * np.pi / 2)
        place: Points = self._centre + direction * (self._centre + gap)
        return place

    def _place(self, square: Square, letter: str) -> Piece:
        rng = self._rng("tile", *map(int, square), letter)
        slip = self._tiles.sloppiness * np.clip(rng.noise(3), -2.5, 2.5)
        tile = self._flat(letter, np.array(square[::-1]) + 0.5 + slip[:2], slip[2] * 1.3, rng)
        return replace(tile, footprint=self._on_table(tile.footprint))

    def _flat(self, letter: str, at: Points, angle: float, rng: Rng) -> Piece:
        width = self._tiles.width if self.setting.has_board else 0.97
        footprint = turned(_UNIT * width, angle) + at
        return Piece(letter, footprint, np.full(4, self._tiles.thickness), rng)

    def _spare_tiles(self, canvas: Array) -> Iterator[Piece]:
        """Yield the tiles in heaps and racks. Racks are drawn here, under their tiles."""
        rng = self._rng("spares")
        places: list[Points] = []
        for _ in range(rng.choice([0, 1, 1, 2])):
            heap = self._beside_board(rng.uniform(1, 5), rng)
            for _ in range(rng.choice([2, 5, 25])):
                at = heap + 1.6 * rng.noise(2)
                clear = all(np.linalg.norm(at - other) > 1.1 for other in places)
                if clear and (np.abs(at - self._centre) > self._centre + 0.9).any():
                    places.append(at)
                    yield self._flat(random_letter(rng), at, rng.uniform(0, 7), rng)
        for edge in rng.sample(range(4), rng.choice([0, 1, 1, 2])):
            angle = edge * np.pi / 2
            out = self._centre[1 - edge % 2] + rng.uniform(1.2, 4)
            at = self._centre + turned(np.array([rng.uniform(-2, 2), out]), angle)
            angle += rng.gauss(0, 0.08)
            leaning = rng.chance(0.6)
            if leaning:
                rack = turned(box(-4.3, -0.6, 4.3, 0.7), angle) + at
                fill(canvas, rng.colour(value=(0.1, 0.7)), self._view.project(rack))
            for slot in range(rng.randint(3, 7)):
                centre = at + turned(np.array([slot - 3, 0]) * self._tiles.width * 1.03, angle)
                tile = self._flat(random_letter(rng), centre, angle, rng)
                if leaning:
                    footprint = turned(_UNIT * (1, 0.55) * self._tiles.width, angle) + centre
                    tile = Piece(tile.letter, footprint, np.array([1, 1, 0.2, 0.2]), rng)
                yield tile

    def _top(self, tile: Piece) -> Points:
        return self._view.project(tile.footprint, tile.heights)

    def _draw_tiles(self, canvas: Array, tiles: Sequence[Piece]) -> None:
        fall, darkness, softness = self._shadow
        shadows = np.zeros(canvas.shape[:2], np.uint8)
        for tile in tiles:
            cast = np.vstack([tile.footprint, tile.footprint + fall * tile.heights[:, None]])
            draw_polygon(shadows, hull(self._view.project(cast)))
        blurred = cv2.GaussianBlur(shadows, (0, 0), softness * self._pitch)
        shade(canvas, 1 - darkness * as_alpha(blurred))
        for tile in sorted(tiles, key=lambda tile: -self._view.depth(tile.footprint[0])):
            middle = tile.footprint.mean(axis=0)
            core = middle + (tile.footprint - middle) * 0.96
            faces = self._view.project(core), self._view.project(core, tile.heights)
            fill(canvas, self._side_colour, hull(np.vstack(faces)))
        for tile in tiles:
            paste(canvas, self._sprite(tile), self._top(tile))

    def _sprite(self, tile: Piece) -> Array:
        return self._tiles.sprite(tile.letter, self._side, tile.rng)


def _nudged(tile: Piece) -> Piece:
    """Return the tile a quarter of a square off, and askew."""
    middle = tile.footprint.mean(axis=0)
    return replace(tile, footprint=turned(tile.footprint - middle, 0.2) + middle + (0.2, 0.15))
