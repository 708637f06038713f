"""`python -m benchmarks.dozen_cards`: a dozen playing cards from a 2-megapixel JPEG."""

import io
import sys
from functools import partial
from statistics import median

import click

from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick
from vision.capture.photos import as_jpeg, open_photo
from vision.cards.indexed.names import NAMES
from vision.cards.indexed.reading import reader
from vision.render.cards.table import CardSetting
from vision.render.faces.film import FaceFilm
from vision.render.faces.standard import StandardMaker
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

BAR = 1.5
_PHOTOS = 9
_PLACES = [(x, y) for x in (-12, -4, 4, 12) for y in (-10.5, 0, 10.5)]


def photo(seed: int) -> tuple[bytes, list[str]]:
    rng, setting = Rng(seed), CardSetting(-seed, 48, (1632, 1224), Pose(tilt=20), wear=0.2)
    film = FaceFilm("standard", setting, StandardMaker(-seed))
    names = rng.sample(NAMES["standard"], len(_PLACES))
    film.cut_to(film.card(n, at, rng.gauss(0, 6)) for n, at in zip(names, _PLACES, strict=True))
    return as_jpeg(film.photo, quality=90), names


def read(jpeg: bytes, names: list[str]) -> None:
    faces = reader("standard")(open_photo(io.BytesIO(jpeg), "photo"))
    if len({face.guess for face in faces} & set(names)) < len(names) - 1:
        sys.exit("The cards were not read.")


@click.command()
@click.option("--at-most", default=BAR)
def main(at_most: float) -> None:
    one_pass, photos = yardstick(), [photo(seed) for seed in range(1, _PHOTOS + 1)]
    one_pass()
    typical = median(seconds(partial(read, *each)) / seconds(one_pass) for each in photos)
    print(f"a dozen cards: {typical:.2f} yardsticks (bar {BAR:g})")
    sys.exit(typical > at_most)


if __name__ == "__main__":
    main()
