"""Rendered deals on disk, one file each, so that rendering is paid for once."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from vision.arrays import Array
from vision.files import replace_file
from vision.render.cards.art import Art
from vision.render.faces.deals import Deal, deal
from vision.render.faces.published import Published
from vision.render.rng import Rng

Packed = dict[str, Array]  # a `Deal` whose picture is still a JPEG


def render(
    folder: Path, count: int, seed: int, art: Art, published: Sequence[Published] = ()
) -> list[Packed]:
    """Scenes that are in `folder` already are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    scenes = []
    with click.progressbar(range(count), label="Rendering") as numbers:
        for number in numbers:
            path = folder / f"{seed}-{number:06}.npz"
            if not path.exists():
                _save(deal(path.stem, art, published), path)
            with np.load(path) as saved:
                scenes.append(dict(saved))
    return scenes


def _save(made: Deal, path: Path) -> None:
    quality = [cv2.IMWRITE_JPEG_QUALITY, Rng(path.stem).randint(70, 97)]
    jpeg = cv2.imencode(".jpg", made.picture[..., ::-1], quality)[1]
    arrays: dict[str, Any] = vars(made) | {"picture": jpeg}
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    replace_file(path, buffer.getvalue())


def unpacked(scene: Packed) -> Deal:
    picture = np.asarray(cv2.imdecode(scene["picture"], cv2.IMREAD_COLOR_RGB))
    return Deal(**scene | {"picture": picture})
