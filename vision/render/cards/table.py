"""One table under one camera, photographed with any cards on it.

Lengths are in centimetres from the middle of the table, with y towards the picture's foot.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import on_card, sides
from vision.render import clutter, hands, optics, tabletop
from vision.render.cards.art import WORDS, Art, pattern, place, write
from vision.render.paint import as_alpha, blend, box, draw_polygon, fill, flat, paste
from vision.render.rng import Rng
from vision.render.tabletop import turned
from vision.render.viewpoint import Pose, Viewpoint

CARD_LENGTH = 8.7
_SAMPLES = np.dstack(np.meshgrid(*[(np.arange(8) + 0.5) / 8] * 2))
_FINGER = 1.7


@dataclass(frozen=True)
class Laid:
    """A card. `side` is the picture of whichever side is up: RGB if oblong, or else RGBA."""

    side: Picture
    x: float = 0
    y: float = 0
    degrees: float = 0  # clockwise
    height: float = 0  # of the squared-up pile that it tops

    @property
    def footprint(self) -> Points:
        rows, cols = self.side.shape[:2]
        outline = box(-cols, -rows, cols, rows) * CARD_LENGTH / 2 / max(rows, cols)
        return turned(outline, np.radians(self.degrees)) + (self.x, self.y)


@dataclass(frozen=True)
class CardScene:
    picture: Picture
    corners: Points  # cards x 4, clockwise from the top left of each `side`
    under: Array  # cards x 4: how much of the quarter at each corner lies under other cards
    hidden: Array  # the same, for a hand and the edge of the picture


@dataclass(frozen=True)
class CardSetting:
    """What a table is told. All else about it is drawn from the seed."""

    seed: int
    span: float = 50  # across the picture
    size: tuple[int, int] = (1280, 960)
    pose: Pose = field(default_factory=Pose)
    wear: float = 0  # 0 is a tidy table in good light, and 1 the worst that is still legible
    art: Art = field(default_factory=Art)
    cloth: Picture | None = None  # the bare table, as large as the picture; or it is made up
    clutter: int = 0  # keyboards, logos and the like
    pale: bool = False  # whether the cloth is as white as a card


class CardTable:
    def __init__(self, setting: CardSetting) -> None:
        self.setting = setting
        width, height = setting.size
        outline = box(-1, -height / width, 1, height / width) * setting.span / 2
        self._view = Viewpoint.framing(outline, setting.pose, setting.size, 1)
        self._centimetre = self._view.pitch(np.zeros(2))
        rng = self._rng("table")
        self._rounding = rng.choice([0.004, 0.03, 0.04, 0.05, 0.065])
        self._shadow = rng.noise(2) * rng.scale(0.01, 0.1), rng.scale(0.08, 0.7)
        self._rim = rng.choice([1, rng.uniform(0.6, 1)])
        self._backdrop = self._lay_table(outline, rng)

    def photograph(
        self, cards: Sequence[Laid], hand: tuple[float, float] | None = None
    ) -> CardScene:
        """Later cards lie on earlier ones. The light and grain are the same every time."""
        canvas, wear = self._backdrop.copy(), self.setting.wear
        corners = np.array([self._draw(canvas, card) for card in cards]).reshape(-1, 4, 2)
        hidden = np.zeros(canvas.shape[:2], np.float32)
        if hand is not None:
            rng, palm = self._rng("hand"), self._view.project(np.array(hand))
            finger = _FINGER * self._centimetre
            hidden = hands.reach(canvas, palm, rng.uniform(0, 2 * np.pi), finger, rng)
        dusk = self._rng("dusk")
        if dusk.chance(0.15 * wear):
            canvas *= dusk.uniform(0.3, 0.7)
        picture = expose(canvas, self._centimetre, wear, self._rng("light"))
        return CardScene(picture, corners, *cover(corners, hidden))

    def corners_of(self, card: Laid) -> Points:
        """Where it would lie in the picture."""
        return self._view.project(card.footprint, card.height)

    def _rng(self, purpose: str) -> Rng:
        return Rng(repr((self.setting.seed, purpose)))

    def _lay_table(self, outline: Points, rng: Rng) -> Array:
        setting, view = self.setting, self._view
        (width, height), art, wear = setting.size, setting.art, setting.wear
        if setting.cloth is not None:
            canvas: Array = setting.cloth.astype(np.float32)
        elif rng.chance(0.2 * wear):
            canvas = art.painting(height, width, rng) * rng.scale(0.15, 1)
        elif rng.chance(0.15 * wear):
            period = round(np.clip(self._centimetre * rng.scale(0.5, 8), 4, 200))
            canvas = pattern(height, width, period, rng.colour(), rng.colour(), rng)
        elif self._rng("checks").chance(0.2 * wear + 0.04):
            canvas = _checked_cloth(view, rng)
        else:
            canvas = tabletop.table(view, rng)
        if rng.chance(0.2 * wear):
            _fill_room(canvas, art, rng)
        if rng.chance(0.15 * wear):  # A white cloth, or a black one.
            canvas = canvas * rng.uniform(0, 0.2) + rng.choice([8, 200, 215])
        if setting.pale:
            canvas = canvas * 0.06 + self._rng("pale").colour((20, 60), (0, 0.06), (0.84, 0.94))
        if rng.chance(0.3 * wear):  # The table's edge, and the floor beyond it.
            top = np.zeros((height, width), np.uint8)
            draw_polygon(top, view.project(outline * rng.uniform(0.85, 1.15)))
            blend(canvas, rng.colour(value=(0, 0.6)), 1 - as_alpha(top))
        things = round(wear * rng.choice([0, 0, 2, 5]))
        places = [outline[2] * np.clip(rng.noise(2), -1, 1) for _ in range(things)]
        tabletop.scatter_things(canvas, view, places, art.fonts, rng)
        for _ in range(round(wear * rng.choice([0, 0, 0, 2, 8]))):
            size = min(self._centimetre * rng.scale(2, 12), 300)
            place(canvas, art.drawing(rng), rng.random() * width, rng.random() * height, size)
        for _ in range(setting.clutter):
            clutter.put_down(canvas, view, setting.span, art.fonts, rng)
        return canvas

    def _draw(self, canvas: Array, card: Laid) -> Points:
        view, (offset, darkness) = self._view, self._shadow
        footprint = card.footprint
        corners = view.project(footprint, card.height)
        zoom = min(1, 1.3 * sides(corners).max() / max(card.side.shape))
        face = cv2.resize(card.side, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        shape, rim = _stock(*face.shape[:2], self._rounding)
        if face.shape[2] == 4:
            face, shape = face[..., :3], as_alpha(face[..., 3])
        sprite = np.dstack([face * (1 - (1 - self._rim) * rim)[..., None], shape])
        centre = footprint.mean(axis=0)
        shadow = np.zeros_like(sprite)
        shadow[..., 3] = shape * darkness
        fallen = centre + (footprint - centre) * 1.012 + offset * (1 + 6 * card.height)
        paste(canvas, shadow, view.project(fallen))
        if card.height:
            block = np.vstack([view.project(centre + (footprint - centre) * 0.98), corners])
            hull = cv2.convexHull(block.astype(np.float32))[:, 0]
            fill(canvas, np.full(3, 190, np.float32), hull)
        paste(canvas, sprite.astype(np.float32), corners)
        return corners


def expose(canvas: Array, centimetre: float, wear: float, rng: Rng) -> Picture:
    """Glare, light and lens, for a picture in which a centimetre is this many pixels."""
    if rng.chance(0.3 * wear):
        optics.glare(canvas, min(centimetre, 40), rng.uniform(0.15, 0.7), rng)
    optics.light(canvas, wear, rng)
    return optics.develop(canvas, min(2.2 * centimetre, 55), wear, rng)


def _checked_cloth(view: Viewpoint, rng: Rng) -> Array:
    """Gingham or a chequerboard, whose squares are as large as small cards."""
    cell, pale = 24, rng.colour(saturation=(0, 0.2), value=(0.7, 1))
    stripes = (np.arange(2 * cell) < cell * rng.choice([1, 1, rng.uniform(0.3, 1.5)])) * 1.0
    dyed = rng.choice([(stripes + stripes[:, None]) / 2] * 3 + [abs(stripes - stripes[:, None])])
    tile = (pale + dyed[..., None] * (rng.colour() - pale)).astype(np.float32)
    angle = rng.choice([rng.gauss(0, 3), rng.uniform(0, 90)])
    to_table = cv2.getRotationMatrix2D((0, 0), angle, rng.scale(1.2, 7) / cell)
    warp = view.table_to_picture @ np.vstack([to_table, (0, 0, 1)])
    return np.asarray(cv2.warpPerspective(tile, warp, view.size, borderMode=cv2.BORDER_WRAP))


def _fill_room(canvas: Array, art: Art, rng: Rng) -> None:
    """Books, boxes and shelves, as behind a card that is held up to the camera."""
    height, width = canvas.shape[:2]
    lean, dimness = rng.gauss(0, 0.1), rng.scale(0.15, 1)
    for _ in range(rng.randint(4, 24)):
        length = rng.scale(0.15, 0.9) * width
        rows, cols = max(4, round(length / 2 * rng.scale(0.05, 0.4))), max(4, round(length / 2))
        spine = flat(rows, cols, rng.colour())
        if rng.chance(0.3):
            spine = art.painting(rows, cols, rng)
        word, font = " ".join(rng.sample(WORDS, 2)), rng.choice(art.fonts)
        write(spine, font, word, rng.colour(), cols / 2, rows / 2, max(3, rows / 3))
        angle = lean + rng.randrange(2) * np.pi / 2
        at = rng.random() * width, rng.random() * height
        quad = turned(box(-cols, -rows, cols, rows), angle) + at
        paste(canvas, np.dstack([spine, np.ones((rows, cols), np.float32)]), quad)
    canvas *= dimness


@lru_cache(maxsize=64)
def _stock(rows: int, cols: int, rounding: float) -> tuple[Array, Array]:
    """A card's shape, with its rounded corners, and its cut edge."""
    radius = max(1.5, rounding * max(rows, cols))
    y, x = (
        np.maximum(np.abs(np.arange(n, dtype=np.float32) + 0.5 - n / 2) - n / 2 + radius, 0)
        for n in (rows, cols)
    )
    depth = radius - np.hypot(x, y[:, None])
    return np.clip(depth + 0.5, 0, 1), np.clip(1.5 - depth, 0, 1)


def cover(corners: Points, hand: Array) -> tuple[Array, Array]:
    """A `CardScene`'s `under` and `hidden`."""
    height, width = hand.shape
    topmost = np.full((height, width), -1, np.int32)
    for number, outline in enumerate(corners):
        cv2.fillConvexPoly(topmost, np.round(outline).astype(np.int32), (number,))
    shares = np.zeros((2, len(corners), 8, 8), np.float32)
    for number, outline in enumerate(corners):
        x, y = np.round(on_card(outline, _SAMPLES)).astype(int).transpose(2, 0, 1)
        outside = (x < 0) | (x >= width) | (y < 0) | (y >= height)
        at = np.clip(y, 0, height - 1), np.clip(x, 0, width - 1)
        shares[1, number] = hidden = outside | (hand[at] > 0.5)
        shares[0, number] = (topmost[at] > number) & ~hidden
    quarters = shares.reshape(2, -1, 2, 4, 2, 4).mean(axis=(3, 5)).reshape(2, -1, 4)
    under, unseen = quarters[..., [0, 1, 3, 2]]
    return under, unseen
