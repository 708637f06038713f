"""Making a rendered deal smaller, darker or more blurred, differently every time."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Picture
from vision.render.faces.deals import Deal
from vision.render.rng import Rng

_LEVELS = np.linspace(0, 1, 256)[:, None, None]
_GRAIN = (16 * Rng("grain").noise(1024, 1024, 3).clip(-4, 4)).astype(np.int8)


def zoomed(deal: Deal, zoom: float) -> Deal:
    side = round(len(deal.picture) * zoom)
    zoom, picture = side / len(deal.picture), deal.picture
    if zoom < 0.65:
        picture = cv2.blur(picture, (3, 3))
    return replace(
        deal,
        picture=cv2.resize(picture, (side, side)),
        corners=(deal.corners + 0.5) * zoom - 0.5,
        places=deal.places * zoom + np.array([1, 1, 0, 0]) * (zoom - 1) / 2,
        lures=deal.lures * zoom,
    )


def relit(deal: Deal, rng: Rng) -> Deal:
    """Some of these cannot be read at all, from which a net learns when to be unsure."""
    if rng.chance(0.35):
        return deal
    picture = _blurred(deal.picture, rng) if rng.chance(0.18) else deal.picture
    picture = _shadowed(picture, rng) if rng.chance(0.25) else picture
    return replace(deal, picture=_harshly_lit(picture, rng))


def _blurred(picture: Picture, rng: Rng) -> Picture:
    """Out of focus, or shaken."""
    reach = max(1.2, len(picture) / 384 * rng.scale(2, 9))
    if rng.chance(0.5):
        return cv2.GaussianBlur(picture, (0, 0), reach / 3)
    side, angle = round(reach) + 1, rng.uniform(0, np.pi)
    way = np.array([np.cos(angle), np.sin(angle)]) * (side - 1) / 2
    start, end = np.round([(side - 1) / 2 - way, (side - 1) / 2 + way]).astype(int).tolist()
    streak = cv2.line(np.zeros((side, side), np.float32), start, end, (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def _shadowed(picture: Picture, rng: Rng) -> Picture:
    """Deep shadows with edges, as of the phone and the arm that holds it."""
    side = len(picture)
    shadow = (0.5 + rng.scale(0.7, 6) * rng.field(48, 48, rng.uniform(8, 20))).clip(0, 1)
    gain = (255 * (1 - rng.uniform(0.35, 0.85) * shadow)).astype(np.uint8)
    return cv2.multiply(picture, cv2.merge([cv2.resize(gain, (side, side))] * 3), scale=1 / 255)


def _harshly_lit(picture: Picture, rng: Rng) -> Picture:
    """Lamplight, dusk, sheen or a blown exposure, beyond what the renderer's tables have."""
    if rng.chance(0.35):
        vivid = rng.uniform(0.55, 1.35)
        picture = cv2.transform(picture, vivid * np.eye(3) + (1 - vivid) / 3)
    warmth = rng.choice([0, rng.gauss(0, 0.15), rng.gauss(0, 0.15), rng.uniform(0, 0.6)])
    warmth -= rng.choice([0] * 9 + [rng.uniform(0, 0.3)])
    tint = np.exp([0, -0.45 * warmth + rng.gauss(0, 0.03), -warmth * rng.uniform(1, 2.2)])
    gain = rng.choice([1, 1, rng.scale(0.1, 1), rng.uniform(1, 1.55)])
    # A window's sheen is bluer than the lamp, and makes a pale green look nearly blue.
    daylight = np.exp(rng.choice([0, rng.uniform(0, 0.3)]) * np.array([-1, -0.35, 0]))
    sheen = rng.choice([0, 0, rng.uniform(0, 0.8)]) * daylight
    curve = (sheen + (1 - sheen) * _LEVELS ** rng.scale(0.7, 1.5)) * gain * tint / tint.max()
    picture = cv2.LUT(picture, np.clip(255 * curve, 0, 255).astype(np.uint8))
    if rng.chance(0.3):
        top, left = (rng.randrange(len(_GRAIN) - len(picture)) for _ in range(2))
        grain = _GRAIN[top:, left:][: len(picture), : len(picture)]
        noise = np.sqrt(gain) * rng.uniform(1, 7) / 16
        picture = cv2.addWeighted(picture, 1, grain, noise, 0, dtype=0)
    if rng.chance(0.25):
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 90)])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture
