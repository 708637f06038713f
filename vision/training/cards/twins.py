"""Pairs of views for the comparer: of one picture, or of two that differ in colour or a detail."""

from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Picture
from vision.cards.inputs import COMPARER, overlaid
from vision.cards.taught.likeness import likeness
from vision.render.cards.art import Art, place
from vision.render.cards.deals import any_design
from vision.render.cards.designs import TwoPictures, printed
from vision.render.cards.tricky import LookAlikes
from vision.render.rng import Rng
from vision.training.cards.samples import Samples, seen_views

HUE_SLIP = 6  # degrees. No two cameras, and no scan and print, agree exactly on a colour.
_VIEWS = 3  # of each twin


def from_twins(art: Art, rng: Rng) -> dict[str, Samples]:
    """Return every pair among some views of a picture and of its twin, and whether they differ."""
    faces, count = _twins(art, rng)
    views = [
        (twin, seen_views(hues_turned(face, rng.gauss(0, HUE_SLIP)), count, rng)[0])
        for twin, face in enumerate(faces)
        for _ in range(_VIEWS)
    ]
    pairs = [rng.sample(pair, 2) for pair in combinations(views, 2)]
    pictures = [overlaid(a, b, likeness(a, b)[1]) for (_, a), (_, b) in pairs]
    differ = [[first != second] for (first, _), (second, _) in pairs]
    return {COMPARER: (np.array(pictures), np.array(differ, np.float32))}


def _twins(art: Art, rng: Rng) -> tuple[list[Picture], int]:
    """Return two cards whose first pictures are twins, and the pictures that each has."""
    if rng.chance(0.65):
        deck, picture = LookAlikes(rng.getrandbits(48), 20, art), rng.randrange(10)
        return [deck.face(picture, 15), deck.face(picture + 20, 15)], 2
    design = any_design(art, rng)
    face, count = design.any_face(rng), 1 + isinstance(design, TwoPictures)
    return [face, with_a_detail(face, count, art, rng)], count


def with_a_detail(face: Picture, pictures: int, art: Art, rng: Rng, least: float = 0.3) -> Picture:
    """Return the face with a drawing on its first picture, `least` to half as wide as that."""
    canvas, (width, height) = face.astype(np.float32), (face.shape[1], len(face) / pictures)
    x, y = width * rng.uniform(0.35, 0.65), height * rng.uniform(0.35, 0.65)
    place(canvas, art.drawing(rng), x, y, min(width, height) * rng.uniform(least, 0.5))
    return printed(canvas)


def hues_turned(face: Picture, degrees: float) -> Picture:
    hsv = cv2.cvtColor(np.ascontiguousarray(face), cv2.COLOR_RGB2HSV_FULL)
    hsv[..., 0] += np.uint8(round(degrees * 256 / 360) % 256)
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB_FULL)
