"""Checked things that are no game board, photographed on a table."""

from unittest.mock import patch

import cv2
import numpy as np

from vision.render import optics, tabletop
from vision.render.paint import box, paste
from vision.render.rng import Rng
from vision.render.stage import Stage
from vision.render.viewpoint import Pose, Viewpoint

KINDS = ("gingham", "chequers", "tiles", "windowpane", "chessboard")
_SIDE = 32  # pixels a square


def checks(kind, shape, rng):
    pale, dark = rng.colour(saturation=(0, 0.3), value=(0.75, 1)), rng.colour(value=(0.1, 0.8))
    down, across = np.indices(np.multiply(shape, _SIDE)) / _SIDE
    line = rng.uniform(0.04, 0.14)
    if kind == "gingham":
        dyed = (down // 1 % 2 + across // 1 % 2) / 2
    elif kind == "tiles":
        dyed = ((down + line / 2) % 1 > line) & ((across + line / 2) % 1 > line)
        dyed = dyed ^ rng.chance(0.5)
    elif kind == "windowpane":
        dyed = 0.5 * (down % 1 < 2 * line) + 0.5 * (across % 1 < 2 * line)
    else:
        dyed = (down // 1 + across // 1) % 2
    cloth = (pale + dyed[..., None] * (dark - pale)).astype(np.float32)
    rim = rng.randint(8, 30) if kind == "chessboard" else 0
    return cv2.copyMakeBorder(cloth, *[rim] * 4, cv2.BORDER_CONSTANT, value=rng.colour().tolist())


def photograph_checks(kind, seed, size=(800, 600)):
    """A napkin, a mat or a cloth that runs out of the picture, as the seed decides."""
    rng = Rng(f"{kind} {seed}")
    rows = rng.choice([8, 8, 10]) if kind == "chessboard" else rng.choice([9, 12, 15, 18])
    cols = rows if kind == "chessboard" or rng.chance(0.6) else rows + rng.randint(2, 9)
    outline, pose = box(0, 0, cols, rows), Pose(rng.uniform(0, 40), rng.gauss(0, 12))
    view = Viewpoint.framing(outline, pose, size, rng.choice([0.7, 0.9, 1.1, 1.6]))
    canvas, pitch = tabletop.table(view, rng), view.pitch(outline.mean(axis=0))
    sprite = cv2.cvtColor(checks(kind, (rows, cols), rng), cv2.COLOR_RGB2RGBA)
    paste(canvas, sprite, view.project(outline))
    optics.light(canvas, 0.3, rng)
    return optics.develop(canvas, pitch, 0.3, rng)


def on_cloth(kind, setting, squares=18, pitch=1.3):
    """A stage whose table has a cloth of so many checks a side, each `pitch` tiles wide."""
    bare = tabletop.table

    def table(view, rng):
        canvas, half = bare(view, rng), squares * pitch / 2
        cloth = checks(kind, (squares, squares), Rng(f"{kind} {setting.seed}"))
        outline = box(-half, -half, half, half) + np.divide(setting.shape, 2) + 0.3
        paste(canvas, cv2.cvtColor(cloth, cv2.COLOR_RGB2RGBA), view.project(outline))
        return canvas

    with patch.object(tabletop, "table", table):
        return Stage(setting)
