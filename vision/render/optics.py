"""What a room's light and a cheap camera do to a picture. `wear` runs from 0, kind, to 1."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.render.paint import as_alpha, blend, draw_polygon, shade, star
from vision.render.rng import Rng

_UNMOVED = 12  # grey levels


def glare(canvas: Array, pitch: float, strength: float, rng: Rng) -> None:
    """Paint a lamp mirrored in a glossy surface."""
    height, width = canvas.shape[:2]
    patch = np.zeros((height // 8 + 1, width // 8 + 1), np.float32)
    centre = round(rng.random() * width / 8), round(rng.random() * height / 8)
    axes = round(pitch * rng.uniform(1, 9) / 8), round(pitch * rng.uniform(0.5, 3) / 8)
    cv2.ellipse(patch, centre, axes, rng.uniform(0, 180), 0, 360, (1,), -1)
    patch = cv2.resize(
        cv2.GaussianBlur(patch, (0, 0), pitch * rng.uniform(0.04, 0.2)), (width, height)
    )
    sparkle = 1 + rng.uniform(0, 0.3) * rng.field(height, width, 2.5, rng.choice([1, 3]))
    lamp = rng.colour(saturation=(0, 0.15), value=(0.95, 1))
    blend(canvas, lamp, np.clip(patch * sparkle * strength, 0, 0.93))


def light(canvas: Array, wear: float, rng: Rng) -> None:
    height, width = canvas.shape[:2]
    gain = np.exp(
        rng.uniform(0.03, 0.08 + 0.17 * wear) * rng.field(height // 4, width // 4, width / 8)
    )
    if rng.chance(0.35 * wear):
        mask = np.zeros(gain.shape, np.uint8)
        x, y, size = (rng.random() * width / 4 for _ in range(3))
        draw_polygon(mask, star(x, y, size / 2, size / 6, rng.randint(2, 3), x))
        gain *= 1 - rng.uniform(0.2, 0.55) * cv2.GaussianBlur(
            as_alpha(mask), (0, 0), rng.scale(0.7, 9)
        )
    exposure = rng.scale(1 - 0.6 * wear, 1.15) if rng.chance(0.5) else rng.uniform(0.85, 1.05)
    shade(canvas, cv2.resize(gain * exposure, (width, height)))
    warmth, green = rng.gauss(0.02, 0.11 * wear), rng.gauss(0, 0.03 * wear)
    canvas *= np.exp(np.array([warmth, green, -warmth], np.float32))


def develop(canvas: Array, pitch: float, wear: float, rng: Rng) -> Picture:
    """Return the picture that a camera makes of the canvas: blur, noise and a tone curve."""
    softness = rng.uniform(0.35, 0.5 + wear * pitch * rng.choice([0.012, 0.012, 0.035]))
    image = cv2.GaussianBlur(canvas, (0, 0), softness)
    if rng.chance(0.1 * wear):
        shake = np.eye(max(2, round(pitch * rng.uniform(0.04, 0.11))), dtype=np.float32)
        image = cv2.filter2D(image, -1, np.rot90(shake, rng.randrange(2)) / len(shake))
    if rng.chance(0.4):
        amount = rng.uniform(0.2, 1)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), 1.6), -amount, 0)
    height, width = image.shape[:2]
    grain = np.tile(rng.noise(199, 211, 3), (height // 199 + 1, width // 211 + 1, 1))
    image += rng.scale(0.7, 2 + 6 * wear) * grain[:height, :width]
    haze = wear * max(0, rng.uniform(-0.3, 0.25))
    curve = haze + (1 - haze) * np.linspace(0, 1, 256) ** rng.scale(1 - 0.25 * wear, 1 + 0.3 * wear)
    return cv2.LUT(np.clip(image, 0, 255).astype(np.uint8), (255 * curve).astype(np.uint8))


def smeared(picture: Picture, still: Picture, degrees: float, share: float) -> Picture:
    """Return a picture in which all that is not in `still` is blurred along its way."""
    length = max(2, round(share * picture.shape[1]))
    way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) * (length - 1) / 2
    streak = np.zeros((length, length), np.float32)
    start, end = np.round([(length - 1) / 2 - way, (length - 1) / 2 + way]).astype(int).tolist()
    cv2.line(streak, start, end, (1,))
    differs = cv2.inRange(cv2.absdiff(picture, still), (0,) * 3, (_UNMOVED,) * 3) == 0
    changed = cv2.morphologyEx(differs.view(np.uint8), cv2.MORPH_CLOSE, np.ones((9, 9)))
    left, top, width, height = cv2.boundingRect(changed)
    part = np.s_[
        max(0, top - length) : top + height + length, max(0, left - length) : left + width + length
    ]
    layers = [*cv2.split(picture[part]), np.full_like(changed[part], 255, np.uint8)]
    moving = cv2.copyTo(cv2.merge(layers), changed[part])
    *colours, alpha = cv2.split(cv2.filter2D(moving, -1, streak / streak.sum()))
    bare = cv2.multiply(still[part], cv2.merge([cv2.bitwise_not(alpha)] * 3), scale=1 / 255)
    result = still.copy()
    result[part] = cv2.add(cv2.merge(colours), bare)
    return result
