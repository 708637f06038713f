"""Scenes rendered once to disk, for all three models to learn from."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.files import replace_file
from vision.render.crosswords import crossword
from vision.render.nonletters import NONLETTER, MixedStage
from vision.render.rng import Rng
from vision.render.stage import Scene, Setting, Stage
from vision.render.viewpoint import Pose
from vision.tiles.inputs import SYMBOLS

_MASK_SHRINK = 4
_NONLETTER_SHARE = 0.35
_LABELS = ("nodes", "letters", "tops", "loose", "hidden")


@dataclass(frozen=True)
class Example:
    """A scene as read back. See `Scene` for the fields."""

    picture: Picture
    nodes: Points
    letters: Array
    tops: Points
    loose: Points
    small_hidden: Array
    has_board: bool
    symbols: str = SYMBOLS  # what the letters net is to name

    def hidden_at(self, points: Points) -> Array:
        """Return the share of each point's surroundings that a hand covers."""
        limit = np.array(self.small_hidden.shape[::-1]) - 1
        x, y = np.moveaxis(np.clip(points // _MASK_SHRINK, 0, limit).astype(int), -1, 0)
        share: Array = self.small_hidden[y, x] / 255
        return share


def random_scene(seed: int, fonts: Sequence[Path], mixed: bool = False) -> tuple[Scene, Setting]:
    """Render a game in progress. In a `mixed` one, some of the pieces are no letter tiles."""
    rng = Rng(f"scene {seed}")
    side = rng.choice([15, 15, 11, rng.randint(5, 14), rng.randint(5, 21)])
    shape = side, side if rng.chance(0.9) else rng.randint(max(5, side - 4), side)
    upright = rng.chance(0.6)
    pose = Pose(
        tilt=rng.uniform(*rng.choice([(0, 20), (0, 45), (25, 58)])),
        spin=90 * rng.randrange(4) + (rng.gauss(0, 5) if upright else rng.uniform(0, 90)),
        roll=rng.gauss(0, 3) if rng.chance(0.7) else rng.uniform(0, 360),
        distance=rng.uniform(1.25, 2.6) + 6 / side,
    )
    fill = rng.uniform(0.62, 1.02)
    width = min(1100, round(side * rng.scale(24, 50) * (1 if upright else 1.25) / fill))
    size = width, round(width * (0.8 if pose.tilt > 30 else 1))
    setting = Setting(
        seed, shape, pose, size, fill, rng.random() ** 0.5, rng.chance(0.92), fonts, misleading=True
    )
    crowding = rng.choice([rng.uniform(0, 0.1), rng.uniform(0.1, 0.55), rng.uniform(0.1, 0.55)])
    tiles = crossword(shape, round(crowding * shape[0] * shape[1]), rng)
    hand = rng.randint(-2, shape[0] + 1), rng.randint(-2, shape[1] + 1)
    if mixed:
        tiles |= {square: NONLETTER for square in tiles if rng.chance(_NONLETTER_SHARE)}
    stage = MixedStage(setting) if mixed else Stage(setting)
    return stage.photograph(tiles, hand if rng.chance(0.2) else None), setting


def render(folder: Path, seed: int, fonts: Sequence[Path], mixed: bool = False) -> Path:
    """Render a scene into `folder`, unless an earlier run has, and return its file."""
    path = folder / f"{seed}.npz"
    if path.exists():
        return path
    save(path, *random_scene(seed, fonts, mixed))
    return path


def save(path: Path, scene: Scene, setting: Setting) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    quality = [cv2.IMWRITE_JPEG_QUALITY, Rng(setting.seed).randint(45, 95)]
    shrink = 1 / _MASK_SHRINK
    hidden = cv2.resize(scene.hidden, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    buffer = io.BytesIO()
    np.savez(
        buffer,
        jpeg=cv2.imencode(".jpg", scene.picture[..., ::-1], quality)[1],
        nodes=scene.nodes.astype(np.float32),
        letters=scene.letters,
        tops=scene.tops.astype(np.float32),
        loose=scene.loose,
        hidden=(255 * hidden).astype(np.uint8),
        has_board=setting.has_board,
    )
    replace_file(path, buffer.getvalue())


def load(path: Path) -> Example:
    with np.load(path) as saved:
        picture = cv2.imdecode(saved["jpeg"], cv2.IMREAD_COLOR_RGB)
        if picture is None:
            raise ValueError(f"{path} is damaged. Delete it and run again.")
        nodes, letters, tops, loose, hidden = (saved[name] for name in _LABELS)
        return Example(picture, nodes, letters, tops, loose, hidden, bool(saved["has_board"]))
