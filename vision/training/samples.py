"""Cutting inputs and targets for each net out of a rendered scene."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.labels import UNKNOWN
from vision.render.nonletters import NONLETTER
from vision.render.paint import box
from vision.render.rng import Rng
from vision.render.tabletop import turned
from vision.tiles.grid import ORIENTATIONS, Grid
from vision.tiles.inputs import (
    BLANK,
    CROP_PIXELS,
    EMPTY,
    FINDER_STRIDE,
    Content,
    crop_tiles,
    straighten,
)
from vision.training.corpus import Example

Sample = tuple[Picture, Array]
IGNORED = -1
ANY_LETTER = -2  # the answer for what is no letter: no one of them is likelier than another

_FINDER_PIXELS = 192
_SPOT = 0.2  # the spread of a heat-map spot, in squares
_WINDOW = 11
_TOO_FINE_SHARE = 0.04


def finder_samples(example: Example, rng: Rng) -> Iterator[Sample]:
    """Targets: the two heat maps."""
    grid = Grid(example.nodes)
    rows, cols = grid.shape
    to_board = cv2.getPerspectiveTransform(grid.corners, box(0, 0, cols, rows))
    tiles = np.vstack([example.tops[example.letters != EMPTY].mean(axis=1), example.loose])
    steps = (np.arange(_FINDER_PIXELS // FINDER_STRIDE) + 0.5) * FINDER_STRIDE - 0.5
    cells = np.dstack(np.meshgrid(steps, steps))
    for _ in range(2):
        zoom = rng.scale(12, 42) / grid.pitch
        smoothing = cv2.INTER_AREA if zoom < 0.5 else cv2.INTER_LINEAR
        picture = cv2.resize(example.picture, None, fx=zoom, fy=zoom, interpolation=smoothing)
        middle = np.array([rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)]) * picture.shape[1::-1]
        warp = _random_crop(middle, rng)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        padding = rng.colour().tolist() if rng.chance(0.5) else (0, 0, 0)
        crop = cv2.warpAffine(
            picture, warp, (_FINDER_PIXELS,) * 2, None, flags, borderValue=padding
        )

        seen = (cv2.transform(cells, warp) + 0.5) / zoom - 0.5
        on_board = cv2.perspectiveTransform(seen, to_board)
        nearest = np.clip(np.floor(on_board), 0, (cols - 1, rows - 1)) + 0.5
        square_heat = _spot(np.linalg.norm(on_board - nearest, axis=-1)) * example.has_board
        tile_heat = np.zeros_like(square_heat)
        in_crop = ((tiles > seen.min(axis=(0, 1))) & (tiles < seen.max(axis=(0, 1)))).all(1)
        for tile in tiles[in_crop]:
            away = np.hypot(seen[..., 0] - tile[0], seen[..., 1] - tile[1])
            tile_heat = np.maximum(tile_heat, _spot(away / grid.pitch))
        in_view = ((seen >= 0) & (seen < example.picture.shape[1::-1])).all(axis=-1)
        hidden = example.hidden_at(seen)
        heat = np.stack([square_heat, tile_heat]) * in_view * (1 - hidden)
        yield _recolour(crop, rng), heat.astype(np.float32)


def squares_samples(example: Example, rng: Rng) -> Iterator[Sample]:
    """Targets: each square's `Content`, and how far its tile's top lies from its centre."""
    whole = Grid(example.nodes)
    if rng.chance(_TOO_FINE_SHARE):
        yield _too_fine(example, rng)
    top, left = (rng.randint(*sorted([-2, side + 2 - _WINDOW])) for side in whole.shape)
    top, left = max(top, -4), max(left, -4)
    true = whole.window(top, left, (_WINDOW, _WINDOW))
    slip = rng.noise(2) * 0.05 + rng.noise(4, 2) * rng.uniform(0, 0.06)
    slips = Grid.from_corners(box(0, 0, 1, 1) * 50 + slip, true.shape).nodes
    slips -= Grid.from_corners(box(0, 0, 1, 1) * 50, true.shape).nodes

    def in_window(values: Array, beyond: float) -> Array:
        widths = [(_WINDOW, _WINDOW)] * 2 + [(0, 0)] * (values.ndim - 2)
        padded = np.pad(values, widths, constant_values=beyond)
        return padded[_WINDOW + top : 2 * _WINDOW + top, _WINDOW + left : 2 * _WINDOW + left]

    bare = Content.EMPTY if example.has_board else Content.OUTSIDE
    content = np.select(
        [example.letters == EMPTY, example.letters == BLANK], [bare, Content.BLANK], Content.LETTER
    )
    content[example.letters == UNKNOWN] = IGNORED
    content = in_window(content, Content.OUTSIDE)
    hidden = example.hidden_at(true.centres)
    content[hidden > 0.5] = Content.HIDDEN
    content[~true.within(example.picture)] = IGNORED

    orientation = rng.choice(ORIENTATIONS)
    grid = Grid(true.nodes + slips * whole.pitch).oriented(orientation)
    away = orientation.apply(in_window(example.tops.mean(axis=2), 0)) - grid.centres
    offsets = (away[..., None, :] @ np.linalg.pinv(grid.axes))[..., 0, :]
    target = np.dstack([orientation.apply(content), offsets]).transpose(2, 0, 1)
    yield _recolour(straighten(example.picture, grid), rng), target.astype(np.float32)


def _too_fine(example: Example, rng: Rng) -> Sample:
    """Return a grid at half the pitch, as the finder sees in large squares. It is no board."""
    whole, half = Grid(example.nodes), (_WINDOW + 1) // 2
    top, left = (rng.randint(0, max(0, side - half)) for side in whole.shape)
    grid = Grid.from_corners(whole.window(top, left, (half, half)).corners, (2 * half, 2 * half))
    picture = straighten(example.picture, grid.window(0, 0, (_WINDOW, _WINDOW)))
    target = np.zeros((3, _WINDOW, _WINDOW), np.float32)
    target[0] = Content.OUTSIDE
    return _recolour(picture, rng), target


def some_crops(example: Example, rng: Rng, pixels: int) -> Iterator[tuple[Picture, str]]:
    """Yield some of a scene's tiles and a few bare squares, cut a little askew, with labels."""
    grid, centres = Grid(example.nodes), example.tops.mean(axis=2)
    margin, size = grid.pitch * 0.4, np.array(example.picture.shape[1::-1])
    clear = ((centres > margin) & (centres < size - margin)).all(-1)
    clear &= example.hidden_at(example.tops).max(axis=-1) < 0.5
    clear &= example.letters != UNKNOWN
    tiles = np.argwhere(clear & (example.letters != EMPTY)).tolist()
    empties = np.argwhere(clear & (example.letters == EMPTY)).tolist()
    chosen = rng.sample(tiles, min(len(tiles), 28)) + rng.sample(empties, min(len(empties), 3))
    if not chosen:
        return
    at = tuple(np.transpose(chosen))
    axes = grid.axes[at]
    places = centres[at] + (rng.noise(len(chosen), 1, 2) * 0.055 @ axes)[:, 0]
    skews = [turned(np.eye(2), rng.gauss(0, 0.06)) * rng.scale(0.86, 1.14) for _ in chosen]
    askew = (skews + 0.025 * rng.noise(len(chosen), 2, 2)) @ axes
    crops = crop_tiles(example.picture, places, askew, pixels)
    crops = _recolour(np.concatenate(crops), rng).reshape(crops.shape)
    yield from zip(crops, example.letters[at], strict=True)


def letters_samples(example: Example, rng: Rng) -> Iterator[Sample]:
    """Targets: the symbol, if upright, and whether it is upright, if it is a letter."""
    for crop, symbol in some_crops(example, rng, CROP_PIXELS):
        if symbol == NONLETTER:
            target, way = (ANY_LETTER, 0), rng.choice(ORIENTATIONS)
        elif not symbol.isalpha():
            target, way = (example.symbols.index(symbol), IGNORED), rng.choice(ORIENTATIONS)
        elif rng.chance(0.2):
            target, way = (IGNORED, 0), rng.choice(ORIENTATIONS[1:])
        else:
            target, way = (example.symbols.index(symbol), 1), ORIENTATIONS[0]
        yield way.apply(crop), np.array(target)


def _spot(distance: Array) -> Array:
    heat: Array = np.exp(-0.5 * (distance / _SPOT) ** 2)
    return heat


def _random_crop(middle: Points, rng: Rng) -> Array:
    """Return an affine map from a random crop's pixels to the picture's."""
    angle = rng.randrange(4) * np.pi / 2 + (rng.uniform(0, 7) if rng.chance(0.2) else 0)
    linear = turned(np.diag([rng.choice([1, -1]), 1]), angle)
    return np.column_stack([linear, middle - linear @ np.full(2, _FINDER_PIXELS / 2)])


def _recolour(picture: Picture, rng: Rng) -> Picture:
    """Jitter the colours and the tone curve, so that no scene is ever seen twice alike."""
    saturation = rng.uniform(0.5, 1.35)
    mix = saturation * np.eye(3) + (1 - saturation) / 3 + 0.04 * rng.noise(3, 3)
    if rng.chance(0.2):
        mix = mix[rng.sample(range(3), 3)]
    curve = 255 * np.linspace(0, 1, 256) ** rng.scale(0.7, 1.5) * rng.scale(0.6, 1.2)
    return cv2.LUT(cv2.transform(picture, mix), np.clip(curve, 0, 255).astype(np.uint8))
