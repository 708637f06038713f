"""Putting ink and shapes on float RGB canvases."""

import cv2
import numpy as np

from vision.arrays import Array, Points

_SUBPIXEL_BITS = 4


def blend(canvas: Array, colour: Array, alpha: Array, left: int = 0, top: int = 0) -> None:
    """Paint a colour or a picture through `alpha`, clipped to the canvas."""
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + alpha.shape[1], canvas.shape[1]), min(top + alpha.shape[0], canvas.shape[0])
    if x1 <= x0 or y1 <= y0:
        return
    visible = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    region = canvas[y0:y1, x0:x1]
    weight = np.ascontiguousarray(alpha[visible], np.float32)
    paint = colour[visible] if colour.ndim == 3 else flat(y1 - y0, x1 - x0, colour)
    mixed = cv2.blendLinear(paint.astype(np.float32, copy=False), region, weight, 1 - weight)
    region[:] = mixed.reshape(region.shape)


def flat(height: int, width: int, colour: Array) -> Array:
    """Return a canvas of one colour. Copying whole rows is many times faster than broadcasting."""
    canvas = np.empty((height, width, len(colour)), np.float32)
    canvas[0] = colour
    canvas[1:] = canvas[0]
    return canvas


def stamp(canvas: Array, colour: Array, alpha: Array, x: float, y: float) -> None:
    blend(canvas, colour, alpha, round(x - alpha.shape[1] / 2), round(y - alpha.shape[0] / 2))


def draw_polygon(mask: Array, points: Points) -> None:
    fixed = np.round(np.asarray(points) * 2**_SUBPIXEL_BITS).astype(np.int32)
    cv2.fillPoly(mask, [fixed], (255,), cv2.LINE_AA, _SUBPIXEL_BITS)


def fill(canvas: Array, colour: Array, points: Points) -> None:
    left, top, width, height = cv2.boundingRect(np.asarray(points, np.float32))
    mask = np.zeros((height + 2, width + 2), np.uint8)
    draw_polygon(mask, np.asarray(points) - (left - 1, top - 1))
    blend(canvas, colour, as_alpha(mask), left - 1, top - 1)


def paste(canvas: Array, sprite: Array, quad: Points) -> None:
    """Warp an RGBA sprite onto four points, clockwise from its top left."""
    left, top, width, height = cv2.boundingRect(quad.astype(np.float32))
    outline = box(-0.5, -0.5, sprite.shape[1] - 0.5, sprite.shape[0] - 0.5)
    warp = cv2.getPerspectiveTransform(outline, (quad - (left - 1, top - 1)).astype(np.float32))
    warped = cv2.warpPerspective(sprite, warp, (width + 2, height + 2))
    # Outside the sprite the warp fades colour along with alpha; this gives the colour back.
    inside = cv2.warpPerspective(np.ones(sprite.shape[:2], np.float32), warp, warped.shape[1::-1])
    colour = cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB)
    shade(colour, 1 / np.maximum(inside, 1e-3))
    blend(canvas, colour, warped[..., 3], left - 1, top - 1)


def shade(canvas: Array, gain: Array) -> None:
    canvas *= cv2.merge([gain] * 3)


def as_alpha(mask: Array) -> Array:
    return mask.astype(np.float32) / 255


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def star(x: float, y: float, outer: float, inner: float, points: int, spin: float = 0) -> Points:
    angles = spin + np.arange(2 * points) * np.pi / points
    radii = np.tile((outer, inner), points)
    return np.stack([x + radii * np.sin(angles), y - radii * np.cos(angles)], axis=1)


def disc(x: float, y: float, radius: float) -> Points:
    return star(x, y, radius, radius, 12)


def edge_distance(side: int, radius: float) -> Array:
    """Return how far inside a rounded square each pixel is. That and `radius` are in sides."""
    beyond = np.abs((np.arange(side, dtype=np.float32) + 0.5) / side - 0.5) - (0.5 - radius)
    x, y = np.meshgrid(beyond, beyond)
    corner = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    distance: Array = radius - corner - np.minimum(np.maximum(x, y), 0)
    return distance


def hull(points: Points) -> Points:
    return cv2.convexHull(points.astype(np.float32))[:, 0]
