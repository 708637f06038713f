"""`python -m benchmarks.first_read`: a full board from a 2-megapixel JPEG, in yardsticks."""

import io
import sys
from functools import partial
from statistics import median

import click

from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick
from vision.capture.photos import as_jpeg, open_photo
from vision.render.crosswords import crossword
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose
from vision.tiles.models import load_models
from vision.tiles.reading import read_picture

BAR = 0.7
_PHOTOS = 15


def photo(seed: int) -> bytes:
    stage = Stage(Setting(-seed, pose=Pose(tilt=25, spin=47 * seed), size=(1632, 1224)))
    return as_jpeg(stage.photograph(crossword((15, 15), 110, Rng(seed))).picture, quality=90)


def read(jpeg: bytes) -> tuple[str, ...]:
    return read_picture(open_photo(io.BytesIO(jpeg), "photo"), load_models()).rows


@click.command()
@click.option("--at-most", default=BAR)
def main(at_most: float) -> None:
    one_pass, photos = yardstick(), [photo(seed) for seed in range(1, _PHOTOS + 1)]
    one_pass()
    loading = seconds(load_models)
    # Taken in turns, so that a busy moment on the machine slows both alike.
    pairs = [(seconds(partial(read, jpeg)), seconds(one_pass)) for jpeg in photos]
    unit = median(stick for _, stick in pairs)
    typical = median(reading / stick for reading, stick in pairs)
    print(f"yardstick: {1000 * unit:.0f} ms")
    print(f"first read of a board: {typical:.2f} yardsticks (bar {BAR:g})")
    print(f"the very first, with loading the models: {(loading + pairs[0][0]) / unit:.2f}")
    sys.exit(typical > at_most)


if __name__ == "__main__":
    main()
