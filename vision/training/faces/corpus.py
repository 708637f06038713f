"""Rendered deals on disk, one file each, so that rendering is paid for once."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.arrays import Array
from vision.scenes.cards.art import Art
from vision.scenes.dice import Dice
from vision.scenes.faces.deals import Deal, deal
from vision.scenes.faces.published import Published

Packed = dict[str, Array]  # a `Deal` whose picture is still a JPEG


def render(
    folder: Path, count: int, seed: int, art: Art, published: Sequence[Published] = ()
) -> list[Packed]:
    """Scenes that are in `folder` already are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    scenes = []
    for number in tqdm(range(count), "scenes", disable=None):
        path = folder / f"{seed}-{number:06}.npz"
        if not path.exists():
            made = deal(path.stem, art, published)
            quality = [cv2.IMWRITE_JPEG_QUALITY, Dice(path.stem).randint(70, 97)]
            jpeg = cv2.imencode(".jpg", made.picture[..., ::-1], quality)[1]
            partial = path.with_suffix(".partial.npz")
            np.savez(partial, **vars(made) | {"picture": jpeg})
            partial.replace(path)
        with np.load(path) as saved:
            scenes.append(dict(saved))
    return scenes


def unpacked(scene: Packed) -> Deal:
    picture = np.asarray(cv2.imdecode(scene["picture"], cv2.IMREAD_COLOR_RGB))
    return Deal(**scene | {"picture": picture})
