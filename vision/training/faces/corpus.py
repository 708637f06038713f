"""Rendered deals on disk, one file each, so that rendering is paid for once."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from vision.arrays import Array
from vision.cards.indexed.models import load_face_models
from vision.cards.indexed.spotting import spots_in, zoomed
from vision.files import replace_file
from vision.net import Net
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
    scenes, spotter = [], load_face_models().spotter
    with click.progressbar(range(count), label="Rendering") as numbers:
        for number in numbers:
            path = folder / f"{seed}-{number:06}.npz"
            if not path.exists():
                _save(with_lures(deal(path.stem, art, published), spotter), path)
            with np.load(path) as saved:
                scenes.append(dict(saved))
    return scenes


def with_lures(made: Deal, spotter: Net) -> Deal:
    """Return the deal with what this spotter wrongly sees in it, from which the next one learns."""
    spots = np.vstack([spots_in(zoomed(made.picture, zoom), zoom, spotter)[0] for zoom in (1, 0.5)])
    gaps = np.linalg.norm(spots[:, None, :2] - made.places[:, :2], axis=2)
    is_false = (gaps > 0.3 * np.hypot(*made.places[:, 2:].T)).all(axis=1)
    return replace(made, lures=spots[is_false, :4])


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
