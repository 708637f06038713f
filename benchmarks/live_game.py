"""`python -m benchmarks.live_game`: a webcam's game at 1280x960, 30 frames a second, wobbling.

The webcam sends JPEGs, and those that are looked at are decoded within the time.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import median

import click
import cv2
import numpy as np

from benchmarks.delays import Delay, floors_option
from benchmarks.measuring import seconds
from benchmarks.tile_table import Hosted, hosted
from benchmarks.yardstick import yardstick
from vision.arrays import Array, Picture, Square
from vision.capture.video import Pace, from_opencv
from vision.motion.registration import Registration
from vision.render.crosswords import game
from vision.render.hands import reach
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose

FRAME_BAR, SHOWING_BAR = 0.06, 5.0
RATE = 30
TABLE = Setting(seed=-24, pose=Pose(tilt=25, spin=4), size=(1280, 960))
_TURNS, _REACHING, _WAITING = 5, 60, 180  # and frames: a fast game, with a turn every 8 seconds
_POLL, _STIRRING_POLL = 0.2, 0.06  # seconds, as in server.js
_GRAIN = np.random.default_rng(0).integers(0, 7, (3, *TABLE.size[::-1], 3), np.uint8)
_JITTER = (2.4, -1.3), (-3.1, 0.6), (0.7, 3.5)  # pixels

Shot = Callable[[], Array]  # made only if it is looked at


def sent(picture: Picture, number: int) -> Array:
    """Return a picture as a webcam on a wobbling stand sends it, noise and all."""
    shift = np.column_stack([np.eye(2), _JITTER[number % len(_JITTER)]])
    picture = cv2.warpAffine(picture, shift, TABLE.size, borderMode=cv2.BORDER_REFLECT)
    bgr = cv2.cvtColor(cv2.add(picture, _GRAIN[number % len(_GRAIN)]), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]


@cache
def _arm() -> tuple[Picture, Array]:
    canvas = np.zeros((*TABLE.size[::-1], 3), np.float32)
    covered = reach(canvas, np.array(TABLE.size) / 2, 0, 50, Rng("player"))
    return canvas.clip(0, 255).astype(np.uint8), (covered > 0.5).astype(np.uint8)


def _reached(picture: Picture, number: int) -> Array:
    """The arm comes from the right, stops over the middle, and goes."""
    width, picture = TABLE.size[0], picture.copy()
    out = round(0.6 * width * max(0, abs(2 * number / _REACHING - 1) - 0.3) / 0.7)
    arm, covered = (layer[:, : width - out] for layer in _arm())
    picture[:, out:] = cv2.copyTo(arm, covered, picture[:, out:].copy())
    return sent(picture, number)


def _still(picture: Picture, frames: int) -> Iterator[Shot]:
    jpeg = cache(partial(sent, picture))
    return (partial(jpeg, number % len(_GRAIN)) for number in range(frames))


class Evening:
    def __init__(self, host: Hosted) -> None:
        self._host, self._pace, self._registration = host, Pace(), Registration()
        self._next_poll = self._busy_until = 0.0
        self.frames, self.work = 0, 0.0

    def show(self, shots: Iterator[Shot], tiles: int = 0) -> tuple[float, float]:
        """Return the wait and the work from the first frame until the page has so many tiles."""
        began, wait, work = self.frames / RATE, np.inf, np.inf
        for shot in shots:
            now, self.frames = self.frames / RATE, self.frames + 1
            if self._pace.takes(now):
                cost = seconds(partial(self._look, shot(), now))
                self.work, self._busy_until = self.work + cost, max(now, self._busy_until) + cost
            poll = _STIRRING_POLL if self._host.watcher.sight.stirring else _POLL
            has_news = wait == np.inf and len(self._host.session.table.open_tiles) == tiles
            if now >= self._next_poll or has_news:
                cost = seconds(self._host.state)
                self.work, self._next_poll = self.work + cost, now + poll
                if has_news:  # At worst the page has only just asked.
                    wait, work = now + poll - began, self._busy_until + cost - now
        return wait, work

    def _look(self, jpeg: Array, now: float) -> None:
        bgr = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        assert bgr is not None
        self._host.watcher.see_frame(self._registration.steadied(from_opencv(bgr, now)))
        self._pace.gap = self._host.watcher.sight.frame_gap


@click.command()
@floors_option
def main(floors: tuple[float, float, float] | None) -> None:
    one_pass, stage, tiles = yardstick(), Stage(TABLE), dict[Square, str]()
    one_pass()
    delays, sticks, before = [], [], stage.photograph(tiles).picture
    with hosted() as host:
        evening = Evening(host)
        evening.show(_still(before, RATE))
        for turn in game(TABLE.shape, _TURNS, Rng(1)):
            tiles |= turn
            after = stage.photograph(tiles).picture
            under = (before if 2 * n < _REACHING else after for n in range(_REACHING))
            evening.show(partial(_reached, picture, n) for n, picture in enumerate(under))
            delays.append(evening.show(_still(after, _WAITING), len(turn)))
            sticks += [seconds(one_pass) for _ in range(3)]
            before = after
        right = host.letters == tiles and len(host.session.log.state.turns) == _TURNS
    unit = median(sticks)
    a_frame = evening.work / evening.frames / unit
    showing = Delay.average([Delay(*parts, unit) for parts in delays])
    print(f"yardstick: {1000 * unit:.0f} ms")
    print(f"a frame, on average: {a_frame:.3f} yardsticks (bar {FRAME_BAR:g})")
    print(f"from a clear board to the page: {showing.yardsticks:.1f} (bar {SHOWING_BAR:g})")
    print(f"that is {showing.parts}")
    print(f"every turn scored rightly: {right}")
    if floors:
        sys.exit(a_frame > floors[0] or showing.exceeds(*floors[1:]) or not right)
    sys.exit(a_frame > FRAME_BAR or showing.yardsticks > SHOWING_BAR or not right)


if __name__ == "__main__":
    main()
