"""`python -m benchmarks.hard_views`: rendered games from a low camera, and in poor conditions.

With `--sweep` it finds the angle and the size at which reading fails, and checks that the aim
check warns there. That takes minutes.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Mapping

from benchmarks.tile_table import hosted
from vision.arrays import Picture, Square
from vision.errors import NoBoard
from vision.render.crosswords import game
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose
from vision.tiles.aim import FEWEST_PIXELS, STEEPEST
from vision.tiles.grid import Grid
from vision.tiles.models import load_models
from vision.tiles.reading import read_picture

READS = 0.95  # the share of tiles right, below which reading has failed
_TURNS = 6
_SIDES = (0, 90, 190, 265, 20, 135)  # from which the sets are seen
_TILTS = (60, 64, 68, 72)
_PITCHES = (15, 13, 11, 9)


def laptop(number: int, tilt: float = 60) -> Setting:
    pose = Pose(tilt, _SIDES[number % len(_SIDES)])
    return Setting(-200 - number, pose=pose, size=(1280, 720), fill=0.85, wear=0.3)


def distant(number: int, pitch: float) -> Setting:
    pose = Pose(0, 90 * number + 4)
    return Setting(-200 - number, pose=pose, size=(640, 360), fill=pitch * 16 / 360, wear=0.3)


def poor(number: int) -> Setting:
    return Setting(-300 - number, pose=Pose(35, 90 * number), size=(480, 360), fill=0.9, wear=1)


def play(settings: Iterable[Setting], turns: int = _TURNS, singly: bool = False) -> Counter[str]:
    """Counts the squares on which the game's end, or each turn's own photo, is wrong."""
    count = Counter[str]()
    for setting in settings:
        stage, truth, alone = Stage(setting), dict[Square, str](), dict[Square, str]()
        marked = set[Square]()
        with hosted() as table:
            scene = stage.photograph(truth)
            table.film(scene.picture, 1)
            for turn in game(setting.shape, turns, Rng(setting.seed)):
                picture = stage.photograph(truth | turn).picture
                table.film(picture, 5)
                if singly:
                    tiles, unsure = _read(picture)
                    alone |= {s: tile for s, tile in tiles.items() if s not in truth}
                    marked |= (unsure & tiles.keys()) - truth.keys()
                truth |= turn
            count.update(
                tiles=len(truth), game=_wrong(table.letters, truth), singly_marked=len(marked)
            )
            count.update(
                game_marked=sum(not tile.sure for tile in table.session.table.laid.values())
            )
        grid = Grid(scene.nodes)
        count.update(singly=_wrong(alone, truth), tilt=round(grid.tilt))
        count.update(pixels=round(min(grid.spans)))
    return count


def _read(picture: Picture) -> tuple[dict[Square, str], set[Square]]:
    try:
        reading = read_picture(picture, load_models())
    except NoBoard:
        return {}, set()
    return reading.tiles, set(reading.unsure)


def _wrong(read: Mapping[Square, str], truth: Mapping[Square, str]) -> int:
    return min(len(truth), sum(read.get(s) != truth.get(s) for s in read.keys() | truth.keys()))


def _right(count: Counter[str], kind: str = "game") -> float:
    return 1 - count[kind] / count["tiles"]


def sweep(sets: range) -> bool:
    """Whether every step short of each warning reads, and every step past it fails."""
    agree = True
    for tilt in _TILTS:
        count = play(laptop(number, tilt) for number in sets)
        agree &= _report(f"{tilt}°", count, count["tilt"] / len(sets) > STEEPEST)
    for pitch in _PITCHES:
        count = play(distant(number, pitch) for number in sets)
        agree &= _report(f"{pitch} pixels", count, count["pixels"] / len(sets) < FEWEST_PIXELS)
    return agree


def _report(view: str, count: Counter[str], warns: bool) -> bool:
    print(f"{view}: {_right(count):.1%} of tiles right{', and warned of' * warns}", flush=True)
    return warns == (_right(count) < READS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sweep", action="store_true")
    parser.add_argument("--sets", type=int, default=6, help="how many games at each step")
    asked = parser.parse_args()
    sets = range(asked.sets)
    if asked.sweep:
        sys.exit(not sweep(sets))
    low = play(map(laptop, sets), singly=True)
    print(f"from 60° at 1280x720: {_right(low):.1%} of {low['tiles']} tiles (bar {READS:.0%})")
    hard = low + play(map(poor, sets), 2 * _TURNS, singly=True)
    print(
        f"with games in poor conditions too, of {hard['tiles']} tiles (bar: fewer wrong in a game):"
    )
    print(f"  in a game, {hard['game']} wrong and {hard['game_marked']} marked")
    print(f"  from single photos, {hard['singly']} wrong and {hard['singly_marked']} marked")
    sys.exit(_right(low) < READS or hard["game"] >= hard["singly"])


if __name__ == "__main__":
    main()
