"""Cut-out drawings, each with the boxes of its people, in many styles."""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import get_args

import cv2
import numpy as np
from PIL import Image, ImageDraw

from vision.arrays import Array
from vision.render.cards.art import ink_edges
from vision.render.rng import Rng
from vision.render.starter import figure
from vision.render.starter.pen import Pen
from vision.render.starter.render import draw_mark
from vision.training.people.emoji import SIDE, Emoji, all_emoji

BOXES = Path(__file__).parents[3] / "datasets" / "people-boxes.jsonl"
NOBODY = np.empty((0, 4))
_FULL_ALPHA = np.array([1, 1, 1, 255], np.float32)
_ARMS = figure.DOWN, figure.WAVE, figure.CHEER, figure.WIDE, figure.REACH
_LEGS = figure.STAND, figure.STRIDE, figure.GLIDE, figure.SIT
_SKINS = figure.FAIR, figure.OLIVE, figure.BRONZE, figure.DARK
_WHOLE = (
    *("running", "walking", "standing", "kneeling", "danc", "biking", "golfing", "surfing"),
    *("bouncing", "lifting", "cartwheel", "handball", "fencing", "climbing", "holding", "suit"),
    *("wrestling", "cane", "wheelchair", "lotus", "rowing", "racing", "juggling"),
)


@dataclass(frozen=True)
class Sprite:
    pixels: Array  # RGBA, with alpha from 0 to 1
    people: Array  # left, top, right and bottom, as shares of its width and height


class Sprites:
    def __init__(self, art: Path) -> None:
        """A person is learnt from only where the teacher finds as many as the emoji's name says."""
        self._boxes = dict(map(json.loads, BOXES.read_text("utf-8").splitlines()))
        emoji = [e for e in all_emoji(art) if len(self._boxes.get(e.name, ())) == e.people]
        people = [e for e in emoji if e.people]
        self._whole = [e for e in people if any(word in e.name for word in _WHOLE)]
        self._busts = [e for e in people if e not in self._whole]
        self._creatures = [e for e in emoji if not e.people and e.is_alive]
        self._things = [e for e in emoji if not e.people and not e.is_alive]

    def person(self, rng: Rng) -> Sprite:
        if rng.chance(0.12):
            return _restyled(_figure(rng), rng, is_whole=True)
        is_whole = rng.chance(0.5)
        return self._sprite(rng.choice(self._whole if is_whole else self._busts), rng, is_whole)

    def nobody(self, rng: Rng, alive: float) -> Sprite:
        """Return a creature with the chance `alive`, and otherwise a thing."""
        emoji = rng.choice(self._creatures if rng.chance(alive) else self._things)
        return self._sprite(emoji, rng, is_whole=True)

    def _sprite(self, emoji: Emoji, rng: Rng, is_whole: bool) -> Sprite:
        boxes = np.reshape(self._boxes.get(emoji.name, []), (-1, 4)) / 100
        return _restyled(Sprite(_drawn(emoji) / _FULL_ALPHA, boxes), rng, is_whole)


_drawn = cache(Emoji.drawn)


def _figure(rng: Rng) -> Sprite:
    hair, top, trousers = (f"#{bytes(rng.colour().astype(np.uint8)).hex()}" for _ in range(3))
    style = rng.choice(get_args(figure.Hairstyle))
    person = figure.Person(rng.choice(_SKINS), hair, top, rng.choice([trousers, None]), style)
    person.draw((pen := Pen()).at(28, 54), rng.choice(_ARMS), rng.choice(_LEGS))
    sheet = Image.new("RGBA", (2 * SIDE,) * 2)
    for mark in pen.marks:
        draw_mark(ImageDraw.Draw(sheet), mark, 2 * SIDE / 56)
    box = np.reshape(sheet.getbbox() or [], (-1, 4)) / (2 * SIDE)
    return Sprite(np.asarray(sheet.reduce(2)) / _FULL_ALPHA, box)


def _restyled(sprite: Sprite, rng: Rng, is_whole: bool) -> Sprite:
    """Emoji are much alike, so they are bent, recoloured and inked to pass for other drawings."""
    pixels = np.pad(sprite.pixels, ((16, 16), (16, 16), (0, 0)))
    people = (sprite.people * SIDE + 16) / len(pixels)
    rows, cols = np.indices(pixels.shape[:2], np.float32)
    bend, grain = rng.choice([0, 2, 4, 6]), rng.uniform(45, 90)
    cols, rows = (one + bend * rng.field(len(pixels), len(pixels), grain) for one in (cols, rows))
    pixels = cv2.remap(pixels, cols, rows, cv2.INTER_LINEAR)
    if rng.chance(0.15):
        pixels[..., :3] = pixels[..., rng.sample(range(3), 3)]
    elif rng.chance(0.2):
        pixels[..., :3] = pixels[..., :3].mean(axis=2, keepdims=True)
    if rng.chance(0.5):
        ink_edges(pixels, rng, paler=(0, 0, 0, 0, 0.5, 0.9, 1))
    elif is_whole and rng.chance(0.08):
        pixels[..., :3] = rng.colour(value=(0, 0.6))
    if rng.chance(0.5):
        pixels, people = pixels[:, ::-1], (people * (-1, 1, -1, 1) + (1, 0, 1, 0))[:, [2, 1, 0, 3]]
    return _trimmed(Sprite(pixels, people))


def _trimmed(sprite: Sprite) -> Sprite:
    left, top, width, height = cv2.boundingRect((sprite.pixels[..., 3] > 0.1).astype(np.uint8))
    if not width:
        return replace(sprite, people=NOBODY)
    people = (sprite.people * len(sprite.pixels) - (left, top) * 2) / ((width, height) * 2)
    return Sprite(sprite.pixels[top : top + height, left : left + width], people.clip(0, 1))
