"""Whether retraining halves the detector's errors on a deck of round cards.

The deck is taught and trained through the command, with no label put right by hand.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
from PIL import Image

from benchmarks.retraining import USUAL, hold_to, tableside, train
from scorekeeper.library import Library
from vision.arrays import Picture, Points
from vision.cards.inputs import on_card, overlap
from vision.cards.taught.finding import find_cards
from vision.render.cards.art import Art, place
from vision.render.cards.table import CardScene, CardSetting, CardTable, Laid
from vision.render.paint import box, disc, flat
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

_PICTURES, _SIDE = 24, 256
_SPREADS, _TESTS = 8, 30


def round_faces(count: int, rng: Rng) -> list[Picture]:
    """Several small drawings on each, all on one stock."""
    art, faces, stock = Art(), [], rng.colour(saturation=(0, 0.2), value=(0.85, 1))
    alpha = cv2.circle(np.zeros((_SIDE, _SIDE), np.uint8), (128, 128), 126, (255,), -1, cv2.LINE_AA)
    for _ in range(count):
        canvas = flat(_SIDE, _SIDE, stock)
        for spot in (0, *(78 * np.exp(2j * np.pi * np.arange(5) / 5))):
            place(canvas, art.drawing(rng), 128 + spot.real, 128 + spot.imag, rng.uniform(50, 85))
        faces.append(np.dstack([canvas.clip(0, 255).astype(np.uint8), alpha]))
    return faces


def spread(faces: list[Picture], table: int, rng: Rng) -> CardScene:
    """Up to a dozen, from nearly touching to well apart, each turned any way."""
    step = rng.uniform(9.2, 12)
    cards = []
    for cell, face in zip(np.ndindex(4, 3), rng.sample(faces, 12), strict=True):
        if rng.chance(0.85):
            x, y = (np.array(cell) - (1.5, 1)) * step + (step - 9) / 4 * rng.noise(2)
            cards.append(Laid(face, x, y, rng.uniform(0, 360)))
    pose = Pose(rng.uniform(0, 30), rng.uniform(0, 20), 0, 1.8)
    return CardTable(
        CardSetting(table, step * rng.uniform(4.8, 6.5), pose=pose, wear=0.4)
    ).photograph(cards)


def _teaching_photos(folder: Path, faces: list[Picture], table: int) -> Iterator[Path]:
    for number, face in enumerate(faces):
        scene = CardTable(CardSetting(table, 17, (800, 600), wear=0.2)).photograph([Laid(face)])
        Image.fromarray(scene.picture).save(path := folder / f"card {number}.jpg", quality=88)
        yield path


def _upright_box(corners: Points) -> Points:
    """Around a round card, however it is turned."""
    rim = on_card(corners, disc(0.5, 0.5, 0.5))
    return box(*rim.min(axis=0), *rim.max(axis=0))


def _errors(home: Path, scenes: list[CardScene]) -> int:
    """Cards missed or taken for backs, and things taken for cards."""
    models, errors = Library(home).workshop.deck("Round").models(), 0
    for scene in scenes:
        spare = find_cards(scene.picture, models)
        for corners in map(_upright_box, scene.corners):
            found = next((card for card in spare if overlap(card.corners, corners) > 0.5), None)
            spare = [card for card in spare if card is not found]
            errors += found is None or not found.face_up
        errors += len(spare)
    return errors


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    """Needs the bench extra."""
    rng = Rng(-seed)
    faces, table = round_faces(_PICTURES, rng), -seed
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        photos = _teaching_photos(home, faces, table)
        taught = tableside(home, "deck", "teach", "Round", "--pictures-per-card", 1, *photos)
        click.echo(taught.splitlines()[-1])
        spreads = [home / f"spread {number}.jpg" for number in range(_SPREADS)]
        for path in spreads:
            Image.fromarray(spread(faces, table, rng).picture).save(path, quality=88)
        click.echo(tableside(home, "examples", "add", "deck", "Round", *spreads))
        # Half are on the table that it was taught on, and half on others.
        scenes = [spread(faces, table - 100 * n * (n % 2), rng) for n in range(_TESTS)]
        before = _errors(home, scenes)
        train(home, "deck", "Round")
        cards = sum(len(scene.corners) for scene in scenes)
        hold_to(USUAL, f"Errors, with {cards} cards", before, _errors(home, scenes))


if __name__ == "__main__":
    main()
