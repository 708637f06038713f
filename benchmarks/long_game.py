"""`python -m benchmarks.long_game`: turn 300 against turn 3, from the camera to the page."""

import sys
import time

from benchmarks.tile_table import Hosted, hosted
from scorekeeper.layouts.board.moving import Done, PassTurn, TypeWord
from vision.arrays import Picture, Square
from vision.capture.video import FRAME_GAP, Frame
from vision.render.crosswords import game
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose

BAR = 1.15  # the same, to within what two runs of one turn differ by
_TABLE = Setting(seed=-24, pose=Pose(tilt=15, spin=4), size=(1280, 960))
_TIMED = 5  # turns of each game
_FRAMES = 45  # of a turn, from its showing to just after its closing


class Game:
    """Typed up to a turn, a tile or an exchange at a time, and from then on filmed."""

    def __init__(self, host: Hosted, stage: Stage, turn: int, words: int) -> None:
        self._host, self._stage = host, stage
        turns = game(_TABLE.shape, words + _TIMED, Rng(1))
        self._tiles = {square: tile for word in turns[:words] for square, tile in word.items()}
        self._to_come = iter(turns[words:])
        typed = turns[:words] if turn < len(self._tiles) else self._one_by_one()
        for _ in range(turn - 1 - len(typed)):
            host.do(PassTurn(exchange=True))
        for tiles in typed:
            host.do(*(TypeWord(square, "across", tile) for square, tile in tiles.items()), Done())
        self._watch(stage.photograph(self._tiles).picture, frames=3)

    def turn(self) -> float:
        """The processor's time for one more."""
        self._tiles |= next(self._to_come)
        picture, began = self._stage.photograph(self._tiles).picture, time.process_time()
        self._watch(picture, _FRAMES)
        cost = time.process_time() - began
        if self._host.letters.keys() != self._tiles.keys():
            sys.exit("A turn was not scored.")
        return cost

    def _one_by_one(self) -> list[dict[Square, str]]:
        return [{square: tile} for square, tile in self._tiles.items()]

    def _watch(self, picture: Picture, frames: int) -> None:
        for number in range(frames):
            self._host.time += FRAME_GAP
            self._host.watcher.see_frame(Frame(picture, self._host.time))
            if number % 2 == 0:
                self._host.state()


def main() -> None:
    stage = Stage(_TABLE)
    with hosted() as one, hosted() as other:
        short, long = Game(one, stage, turn=3, words=2), Game(other, stage, turn=300, words=18)
        pairs = [(short.turn(), long.turn()) for _ in range(_TIMED)]
    # Whatever else the machine does only adds time, so the least is the truest.
    early, late = (min(costs) for costs in zip(*pairs, strict=True))
    print(f"turn 3: {1000 * early:.0f} ms; turn 300: {1000 * late:.0f} ms")
    print(f"turn 300 costs {late / early:.2f} of turn 3 (bar {BAR:g})")
    sys.exit(late / early > BAR)


if __name__ == "__main__":
    main()
