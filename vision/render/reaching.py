"""Two small pictures of one table, with arms over the second, for the hands net to learn from."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.render.cards.art import pattern
from vision.render.hands import reach
from vision.render.paint import blend, box, disc, fill, flat, paste, shade
from vision.render.rng import Rng
from vision.render.tabletop import turned

WIDTH, HEIGHT = 128, 96
_SIZE = np.array([WIDTH, HEIGHT])
_PIXELS = np.dstack(np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))).astype(np.float32)


def before_and_after(tables: Sequence[Picture], rng: Rng) -> tuple[Array, Array, Array]:
    """Return the earlier picture, the later one, and how much of each pixel a new arm covers.

    Cards come and go between the two, shadows move, and the camera changes its mind.
    """
    before = part_of(rng.choice(tables), rng)
    palm = rng.scale(3, 20)
    if rng.chance(0.1):  # An arm that has always been there is part of the table.
        _reach_over(before, palm, rng)
    after, covered = before.copy(), np.zeros((HEIGHT, WIDTH), np.float32)
    for _ in range(rng.choice([0, 0, 1, 2, 6])):
        _put_down(rng.choice([before, after]), tables, palm, anywhere(rng), rng)
    if rng.chance(0.2):
        _reach_over(before, palm, rng)
    for _ in range(rng.choice([0, 1, 1, 1, 2, 3])):
        covered += (1 - covered) * _reach_over(after, palm, rng, tables)
    return filmed(before, palm, rng), filmed(after, palm, rng), covered


def anywhere(rng: Rng, margin: float = 0) -> Array:
    return np.array([side * rng.uniform(-margin, 1 + margin) for side in _SIZE])


def part_of(table: Picture, rng: Rng) -> Array:
    table = np.rot90(table, rng.randrange(4))
    height, width = (round(side * rng.uniform(0.6, 1)) for side in table.shape[:2])
    top, left = rng.randint(0, len(table) - height), rng.randint(0, table.shape[1] - width)
    part = table[top:, left:][:height, :width]
    return cv2.resize(part, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)


def _put_down(canvas: Array, tables: Sequence[Picture], palm: float, at: Array, rng: Rng) -> None:
    """Paint a card, a mug or a sheet of paper."""
    size = palm * rng.choice([rng.uniform(0.8, 2), rng.scale(0.3, 3)])
    if rng.chance(0.15):
        fill(canvas, rng.colour(), disc(at[0], at[1], size))
        return
    side = np.full((18, 12, 4), (230, 230, 225, 1), np.float32)
    printed = cv2.resize(rng.choice(tables)[::4, ::4], (10, 16))
    ink = rng.choice([np.ones((16, 10)), rng.noise(16, 10) > rng.uniform(0, 1.2)])
    blend(side[..., :3], printed * np.float32(rng.random()), ink, 1, 1)
    paste(canvas, side, turned(box(-0.7, -1, 0.7, 1) * size, rng.uniform(0, np.pi)) + at)


def _arm(palm: float, at: Array, rng: Rng) -> Array:
    """Return an RGBA layer, with the colours multiplied by the alpha."""
    colours = np.zeros((HEIGHT, WIDTH, 3), np.float32)
    x, y = at - _SIZE / 2
    outwards = rng.choice([np.arctan2(y, x) + rng.gauss(0, 0.6), rng.uniform(0, 2 * np.pi)])
    alpha = reach(colours, at, outwards, palm / 1.9, rng)
    if rng.chance(0.5):
        cloth = flat(HEIGHT, WIDTH, rng.choice([rng.colour(), rng.colour(saturation=(0, 0.1))]))
        if rng.chance(0.4):
            cloth = pattern(HEIGHT, WIDTH, rng.randint(4, 14), rng.colour(), rng.colour(), rng)
        up_the_arm = (_PIXELS - at) @ (np.cos(outwards), np.sin(outwards)) / palm
        cuff = rng.uniform(0.5, 4)
        sleeve = (up_the_arm > cuff) & (up_the_arm < cuff + rng.choice([0.5, 99, 99, 99]))
        shade(cloth, alpha)
        blend(colours, cloth, sleeve)
    shade(colours, np.exp(rng.uniform(0, 0.25) * rng.field(HEIGHT, WIDTH, rng.scale(2, 20))))
    bend = [rng.uniform(0, 0.4) * palm * rng.field(HEIGHT, WIDTH, 3 * palm) for _ in "xy"]
    layer = cv2.remap(
        np.dstack([colours, alpha]),
        _PIXELS + np.dstack(bend),
        None,
        cv2.INTER_LINEAR,
        None,
        cv2.BORDER_REPLICATE,
    )
    return cv2.blur(layer, (rng.randint(1, 6), rng.randint(1, 6))) if rng.chance(0.3) else layer


def _reach_over(canvas: Array, palm: float, rng: Rng, held: Sequence[Picture] = ()) -> Array:
    """Paint an arm and its shadow, perhaps with a card in its hand, and return what it covers."""
    at = anywhere(rng, 0.05)
    layer = _arm(palm * rng.scale(0.8, 1.3), at, rng)
    alpha = np.ascontiguousarray(layer[..., 3])
    if held and rng.chance(0.4):
        _put_down(canvas, held, palm, at + palm * rng.noise(2), rng)
    if rng.chance(0.7):
        drop = np.column_stack([np.eye(2), rng.scale(0.2, 1.5) * palm * rng.noise(2)])
        _darken(
            canvas,
            cv2.warpAffine(alpha, drop, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE),
            rng,
        )
    if rng.chance(0.15):  # Skin can be just the colour of a wooden table.
        tint = np.divide(cv2.mean(canvas)[:3], np.add(cv2.mean(layer)[:3], 1e-3)) * alpha.mean()
        layer[..., :3] *= tint * rng.scale(0.6, 1.3)
    shade(canvas, 1 - alpha)
    canvas += layer[..., :3]
    return alpha


def _darken(canvas: Array, shadow: Array, rng: Rng) -> None:
    """Cast a shadow, which other lamps or a window may tint."""
    depth = np.clip(rng.uniform(0.1, 0.65) * (1 + 0.07 * rng.noise(3)), 0, 0.9)
    soft = cv2.GaussianBlur(shadow, (0, 0), rng.scale(0.4, 5))
    canvas *= cv2.merge([1 - share * soft for share in depth])


def filmed(canvas: Array, palm: float, rng: Rng) -> Array:
    """Return a picture as one frame shows it, with its own shadows, exposure, slip and blur."""
    if rng.chance(0.35):  # of a head and shoulders, or of an arm that is out of the picture
        shadow = np.zeros((HEIGHT, WIDTH), np.float32)
        axes = rng.uniform(20, 140), rng.uniform(15, 70)
        cv2.ellipse(shadow, (anywhere(rng, 0.2).tolist(), axes, rng.uniform(0, 180)), (1,), -1)
        if rng.chance(0.4):
            shadow = _arm(palm, anywhere(rng), rng)[..., 3].copy()
        _darken(canvas, shadow, rng)
    if rng.chance(0.3):
        shade(canvas, np.exp(rng.uniform(0, 0.2) * rng.field(HEIGHT, WIDTH, 50)))
    if rng.chance(0.5):
        canvas = cv2.transform(
            canvas, np.diag(np.exp(rng.gauss(-0.05, 0.25) + 0.06 * rng.noise(3)))
        )
    slip = np.column_stack([np.eye(2), rng.choice([0, 0.1, 0.2, 0.5, 1.2]) * rng.noise(2)])
    canvas = cv2.warpAffine(canvas, slip, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    canvas = cv2.GaussianBlur(canvas, (0, 0), rng.choice([0.4, 0.4, rng.scale(0.3, 1.2)]))
    return np.clip(canvas + rng.uniform(0, 2) * rng.field(HEIGHT, WIDTH, 2)[..., None], 0, 255)
