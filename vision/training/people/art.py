"""Cut-out drawings, each labelled with the people that it shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from vision.arrays import Array
from vision.scenes.dice import Dice


@dataclass(frozen=True)
class Cutout:
    pixels: Array  # height x width x RGBA, uint8
    people: int
    is_head: bool = False
    face: tuple[float, float] | None = None  # as shares of the width and height, where known


def file_name(name: str, people: int, is_head: bool) -> str:
    return f"{people}_{'head' if is_head else 'whole'}_{name}.webp"


def trimmed(image: Image.Image) -> Image.Image:
    return image.crop(image.getchannel("A").point(lambda alpha: 255 * (alpha > 16)).getbbox())


class Shelf:
    """Cutouts by collection, drawn so that no large collection's style crowds out the rest."""

    def __init__(self, cutouts: Iterable[tuple[str, Cutout]]) -> None:
        collections = defaultdict(list)
        for collection, cutout in cutouts:
            collections[collection].append(cutout)
        self._collections = list(collections.values())
        # The emoji sets draw the same subjects, so they count for less each.
        families = [name.partition("-")[0] for name in collections]
        kin = Counter(families)
        self._weights = [
            (len(collection) / kin[family]) ** 0.5
            for collection, family in zip(self._collections, families, strict=True)
        ]

    def __bool__(self) -> bool:
        return bool(self._collections)

    def pick(self, dice: Dice, count: int = 1) -> list[Cutout]:
        """Some cutouts in one style."""
        return dice.choices(dice.choices(self._collections, self._weights)[0], k=count)


class Art:
    """A folder with a folder of cutouts for each collection."""

    def __init__(self, folder: Path) -> None:
        with ThreadPoolExecutor() as pool:
            art = list(pool.map(_load, sorted(folder.glob("*/*.webp"))))
        self.things = Shelf((style, cutout) for style, cutout in art if cutout.people == 0)
        self.persons = Shelf((style, cutout) for style, cutout in art if cutout.people == 1)
        self.groups = Shelf((style, cutout) for style, cutout in art if cutout.people > 1)
        self.heads = [
            Shelf((style, c) for style, c in art if c.is_head and c.people == people)
            for people in (0, 1)
        ]


def _load(path: Path) -> tuple[str, Cutout]:
    people, part, _ = path.name.split("_", 2)
    with Image.open(path) as image:
        pixels = np.asarray(image.convert("RGBA"))
    return path.parent.name, Cutout(pixels, int(people), part == "head")
