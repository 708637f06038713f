"""What a room's light and a cheap camera do to a picture. `wear` runs from 0, kind, to 1."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.scenes.dice import Dice
from vision.scenes.paint import as_alpha, blend, draw_polygon, shade, star


def glare(canvas: Array, pitch: float, strength: float, dice: Dice) -> None:
    """A lamp mirrored in a glossy surface."""
    height, width = canvas.shape[:2]
    patch = np.zeros((height // 8 + 1, width // 8 + 1), np.float32)
    centre = round(dice.random() * width / 8), round(dice.random() * height / 8)
    axes = round(pitch * dice.uniform(1, 9) / 8), round(pitch * dice.uniform(0.5, 3) / 8)
    cv2.ellipse(patch, centre, axes, dice.uniform(0, 180), 0, 360, (1,), -1)
    patch = cv2.resize(
        cv2.GaussianBlur(patch, (0, 0), pitch * dice.uniform(0.04, 0.2)), (width, height)
    )
    sparkle = 1 + dice.uniform(0, 0.3) * dice.field(height, width, 2.5, dice.choice([1, 3]))
    lamp = dice.colour(saturation=(0, 0.15), value=(0.95, 1))
    blend(canvas, lamp, np.clip(patch * sparkle * strength, 0, 0.93))


def light(canvas: Array, wear: float, dice: Dice) -> None:
    height, width = canvas.shape[:2]
    gain = np.exp(
        dice.uniform(0.03, 0.08 + 0.17 * wear) * dice.field(height // 4, width // 4, width / 8)
    )
    if dice.chance(0.35 * wear):
        mask = np.zeros(gain.shape, np.uint8)
        x, y, size = (dice.random() * width / 4 for _ in range(3))
        draw_polygon(mask, star(x, y, size / 2, size / 6, dice.randint(2, 3), x))
        gain *= 1 - dice.uniform(0.2, 0.55) * cv2.GaussianBlur(
            as_alpha(mask), (0, 0), dice.scale(0.7, 9)
        )
    exposure = dice.scale(1 - 0.6 * wear, 1.15) if dice.chance(0.5) else dice.uniform(0.85, 1.05)
    shade(canvas, cv2.resize(gain * exposure, (width, height)))
    warmth, green = dice.gauss(0.02, 0.11 * wear), dice.gauss(0, 0.03 * wear)
    canvas *= np.exp(np.array([warmth, green, -warmth], np.float32))


def develop(canvas: Array, pitch: float, wear: float, dice: Dice) -> Picture:
    """Through the lens and off the sensor."""
    softness = dice.uniform(0.35, 0.5 + wear * pitch * dice.choice([0.012, 0.012, 0.035]))
    image = cv2.GaussianBlur(canvas, (0, 0), softness)
    if dice.chance(0.1 * wear):
        shake = np.eye(max(2, round(pitch * dice.uniform(0.04, 0.11))), dtype=np.float32)
        image = cv2.filter2D(image, -1, np.rot90(shake, dice.randrange(2)) / len(shake))
    if dice.chance(0.4):
        amount = dice.uniform(0.2, 1)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), 1.6), -amount, 0)
    height, width = image.shape[:2]
    grain = np.tile(dice.noise(199, 211, 3), (height // 199 + 1, width // 211 + 1, 1))
    image += dice.scale(0.7, 2 + 6 * wear) * grain[:height, :width]
    haze = wear * max(0, dice.uniform(-0.3, 0.25))
    curve = haze + (1 - haze) * np.linspace(0, 1, 256) ** dice.scale(
        1 - 0.25 * wear, 1 + 0.3 * wear
    )
    return cv2.LUT(np.clip(image, 0, 255).astype(np.uint8), (255 * curve).astype(np.uint8))
