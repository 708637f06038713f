"""A rendered game as a webcam would see it, hands and all."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Picture, Points, Square
from vision.capture.video import Frame
from vision.render.hands import reach
from vision.render.rng import Rng
from vision.render.stage import Stage
from vision.tiles.grid import Grid

FRAME_RATE = 8
_REACH = (0.25, 0.55, 0.8, 0.95)  # how far the hand has come in each frame


class Film:
    """Each method yields the frames of one thing happening, and the clock runs on between them."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._tiles = stage, dict[Square, str]()
        self._scene = stage.photograph(self._tiles)
        self._frames, self._player, self._angle = 0, 0, 0.0

    def wait(self, seconds: float) -> Iterator[Frame]:
        for _ in range(round(seconds * FRAME_RATE)):
            yield self._frame(self._scene.picture)

    def move(
        self,
        lay: Mapping[Square, str],
        lift: Collection[Square] = (),
        linger: float = 0.4,
        player: int | None = None,
        bearing: float | None = None,
    ) -> Iterator[Frame]:
        """A hand comes in, changes the tiles, lingers over them, and goes.

        Unless it is told otherwise, two players who sit opposite each other take turns.
        """
        self._player = 1 - self._player if player is None else player
        self._angle = 0.5 + np.pi * self._player if bearing is None else np.radians(bearing)
        centres = Grid(self._scene.nodes).centres
        target = np.mean([centres[square] for square in (*lay, *lift)], axis=0)
        yield from (self._frame(self._with_hand(target, share)) for share in _REACH)
        self._tiles = {s: letter for s, letter in self._tiles.items() if s not in lift} | dict(lay)
        self._scene = self._stage.photograph(self._tiles)
        resting = self._with_hand(target, 1)
        yield from (self._frame(resting) for _ in range(round(linger * FRAME_RATE)))
        yield from (self._frame(self._with_hand(target, share)) for share in reversed(_REACH))

    def cut_to(self, stage: Stage) -> None:
        """Show the same tiles on another stage, such as this one turned."""
        self._stage, self._scene = stage, stage.photograph(self._tiles)

    def _with_hand(self, target: Points, share: float) -> Picture:
        canvas = self._scene.picture.astype(np.float32)
        angle = self._angle
        palm = target + (1 - share) * 0.6 * canvas.shape[1] * np.array(
            [np.cos(angle), np.sin(angle)]
        )
        reach(canvas, palm, angle, Grid(self._scene.nodes).pitch, Rng(f"player {self._player}"))
        return np.clip(canvas, 0, 255).astype(np.uint8)

    def _frame(self, picture: Picture) -> Frame:
        self._frames += 1
        return Frame(picture, (self._frames - 1) / FRAME_RATE)


def write_video(path: Path, frames: Iterable[Frame], codec: str = "mp4v") -> Path:
    writer = cv2.VideoWriter()
    for frame in frames:
        if not writer.isOpened():
            height, width = frame.picture.shape[:2]
            writer.open(str(path), cv2.VideoWriter.fourcc(*codec), FRAME_RATE, (width, height))
        writer.write(cv2.cvtColor(frame.picture, cv2.COLOR_RGB2BGR))
    writer.release()
    return path
