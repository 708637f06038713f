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
from vision.scenes import hands, optics, tabletop
from vision.scenes.cards.art import WORDS, Art, pattern, place, write
from vision.scenes.dice import Dice
from vision.scenes.paint import as_alpha, blend, box, draw_polygon, fill, flat, paste
from vision.scenes.tabletop import turned
from vision.scenes.viewpoint import Pose, Viewpoint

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


class CardTable:
    def __init__(self, setting: CardSetting) -> None:
        self.setting = setting
        width, height = setting.size
        outline = box(-1, -height / width, 1, height / width) * setting.span / 2
        self._view = Viewpoint.framing(outline, setting.pose, setting.size, 1)
        self._centimetre = self._view.pitch(np.zeros(2))
        dice = self._dice("table")
        self._rounding = dice.choice([0.004, 0.03, 0.04, 0.05, 0.065])
        self._shadow = dice.noise(2) * dice.scale(0.01, 0.1), dice.scale(0.08, 0.7)
        self._rim = dice.choice([1, dice.uniform(0.6, 1)])
        self._backdrop = self._lay_table(outline, dice)

    def photograph(
        self, cards: Sequence[Laid], hand: tuple[float, float] | None = None
    ) -> CardScene:
        """Later cards lie on earlier ones. The light and grain are the same every time."""
        canvas, wear = self._backdrop.copy(), self.setting.wear
        corners = np.array([self._draw(canvas, card) for card in cards]).reshape(-1, 4, 2)
        hidden = np.zeros(canvas.shape[:2], np.float32)
        if hand is not None:
            dice, palm = self._dice("hand"), self._view.project(np.array(hand))
            finger = _FINGER * self._centimetre
            hidden = hands.reach(canvas, palm, dice.uniform(0, 2 * np.pi), finger, dice)
        dusk = self._dice("dusk")
        if dusk.chance(0.15 * wear):
            canvas *= dusk.uniform(0.3, 0.7)
        picture = expose(canvas, self._centimetre, wear, self._dice("light"))
        return CardScene(picture, corners, *cover(corners, hidden))

    def corners_of(self, card: Laid) -> Points:
        """Where it would lie in the picture."""
        return self._view.project(card.footprint, card.height)

    def _dice(self, purpose: str) -> Dice:
        return Dice(repr((self.setting.seed, purpose)))

    def _lay_table(self, outline: Points, dice: Dice) -> Array:
        setting, view = self.setting, self._view
        (width, height), art, wear = setting.size, setting.art, setting.wear
        if setting.cloth is not None:
            canvas: Array = setting.cloth.astype(np.float32)
        elif dice.chance(0.2 * wear):
            canvas = art.painting(height, width, dice) * dice.scale(0.15, 1)
        elif dice.chance(0.15 * wear):
            period = round(np.clip(self._centimetre * dice.scale(0.5, 8), 4, 200))
            canvas = pattern(height, width, period, dice.colour(), dice.colour(), dice)
        elif self._dice("checks").chance(0.2 * wear + 0.04):
            canvas = _checked_cloth(view, dice)
        else:
            canvas = tabletop.table(view, dice)
        if dice.chance(0.2 * wear):
            _fill_room(canvas, art, dice)
        if dice.chance(0.15 * wear):  # A white cloth, or a black one.
            canvas = canvas * dice.uniform(0, 0.2) + dice.choice([8, 200, 215])
        if dice.chance(0.3 * wear):  # The table's edge, and the floor beyond it.
            top = np.zeros((height, width), np.uint8)
            draw_polygon(top, view.project(outline * dice.uniform(0.85, 1.15)))
            blend(canvas, dice.colour(value=(0, 0.6)), 1 - as_alpha(top))
        things = round(wear * dice.choice([0, 0, 2, 5]))
        places = [outline[2] * np.clip(dice.noise(2), -1, 1) for _ in range(things)]
        tabletop.scatter_things(canvas, view, places, art.fonts, dice)
        for _ in range(round(wear * dice.choice([0, 0, 0, 2, 8]))):
            size = min(self._centimetre * dice.scale(2, 12), 300)
            place(canvas, art.drawing(dice), dice.random() * width, dice.random() * height, size)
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


def expose(canvas: Array, centimetre: float, wear: float, dice: Dice) -> Picture:
    """Glare, light and lens, for a picture in which a centimetre is this many pixels."""
    if dice.chance(0.3 * wear):
        optics.glare(canvas, min(centimetre, 40), dice.uniform(0.15, 0.7), dice)
    optics.light(canvas, wear, dice)
    return optics.develop(canvas, min(2.2 * centimetre, 55), wear, dice)


def _checked_cloth(view: Viewpoint, dice: Dice) -> Array:
    """Gingham or a chequerboard, whose squares are as large as small cards."""
    cell, pale = 24, dice.colour(saturation=(0, 0.2), value=(0.7, 1))
    stripes = (np.arange(2 * cell) < cell * dice.choice([1, 1, dice.uniform(0.3, 1.5)])) * 1.0
    dyed = dice.choice([(stripes + stripes[:, None]) / 2] * 3 + [abs(stripes - stripes[:, None])])
    tile = (pale + dyed[..., None] * (dice.colour() - pale)).astype(np.float32)
    angle = dice.choice([dice.gauss(0, 3), dice.uniform(0, 90)])
    to_table = cv2.getRotationMatrix2D((0, 0), angle, dice.scale(1.2, 7) / cell)
    warp = view.table_to_picture @ np.vstack([to_table, (0, 0, 1)])
    return np.asarray(cv2.warpPerspective(tile, warp, view.size, borderMode=cv2.BORDER_WRAP))


def _fill_room(canvas: Array, art: Art, dice: Dice) -> None:
    """Books, boxes and shelves, as behind a card that is held up to the camera."""
    height, width = canvas.shape[:2]
    lean, dimness = dice.gauss(0, 0.1), dice.scale(0.15, 1)
    for _ in range(dice.randint(4, 24)):
        length = dice.scale(0.15, 0.9) * width
        rows, cols = max(4, round(length / 2 * dice.scale(0.05, 0.4))), max(4, round(length / 2))
        spine = flat(rows, cols, dice.colour())
        if dice.chance(0.3):
            spine = art.painting(rows, cols, dice)
        word, font = " ".join(dice.sample(WORDS, 2)), dice.choice(art.fonts)
        write(spine, font, word, dice.colour(), cols / 2, rows / 2, max(3, rows / 3))
        angle = lean + dice.randrange(2) * np.pi / 2
        at = dice.random() * width, dice.random() * height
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
