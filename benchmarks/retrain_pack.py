"""Whether an odd pack, taught from four photos, is then read by its corners.

It is taught and trained through the command, and tested on hands printed afresh, not on its photos.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

import click
from PIL import Image

from benchmarks.retraining import STRICT, hold_to, tableside, train
from scorekeeper.decks.sheets import ORDERS
from vision.arrays import Picture
from vision.render.cards.table import CardSetting
from vision.render.faces.film import FaceFilm
from vision.render.faces.standard import StandardMaker
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

_ORDER, _TESTS = ORDERS["german"], 30


def _hand(maker: StandardMaker, rng: Rng) -> tuple[Picture, list[str]]:
    """Return a table with five cards fanned and three apart, and their names."""
    pose = Pose(rng.uniform(0, 35), rng.uniform(-25, 25))
    setting = CardSetting(-rng.getrandbits(32), rng.uniform(36, 50), pose=pose, wear=0.4)
    film = FaceFilm("standard", setting, maker)
    names = rng.sample([name for sheet in _ORDER.sheets for name in sheet.cards], 8)
    film.cut_to(
        [*film.row(names[:5], (0, 5.5), rng.uniform(1.6, 2.4)), *film.row(names[5:], (0, -5.5))]
    )
    return film.photo, names


def _errors(home: Path, hands: dict[Path, list[str]]) -> int:
    """Cards missed, unread, misnamed or imagined."""
    lines = tableside(home, "cards", *hands, "--deck", "Odd", "--json").splitlines()
    errors = 0
    for line, names in zip(lines, hands.values(), strict=True):
        read = Counter(card["name"] for card in json.loads(line)["cards"] if card["name"])
        errors += max((Counter(names) - read).total(), (read - Counter(names)).total())
    return errors


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    """Needs the bench extra."""
    rng, maker = Rng(-seed), StandardMaker(-seed, letters="AUOK", inks="drawn")
    with tempfile.TemporaryDirectory() as folder:
        home, photos, hands = Path(folder), [], {}
        for sheet in _ORDER.sheets:
            pose = Pose(rng.uniform(0, 25), rng.uniform(-10, 10))
            film = FaceFilm("standard", CardSetting(-seed, 50, (1920, 1440), pose, 0.2), maker)
            film.lay_out(sheet.rows)
            photos.append(home / f"{sheet.title}.jpg")
            Image.fromarray(film.photo).save(photos[-1], quality=88)
        click.echo(tableside(home, "deck", "teach", "Odd", "--pack", "german", *photos))
        for number in range(_TESTS):
            path = home / f"{number}.jpg"
            picture, hands[path] = _hand(maker, rng)
            Image.fromarray(picture).save(path, quality=88)
        before = _errors(home, hands)
        train(home, "deck", "Odd", STRICT)
        hold_to(STRICT, f"Errors, with {8 * _TESTS} cards", before, _errors(home, hands))


if __name__ == "__main__":
    main()
