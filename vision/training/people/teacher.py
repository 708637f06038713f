"""`python -m vision.training.people.teacher`: OWL-ViT's box for each person in the emoji."""

import json
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch
from PIL import Image
from transformers import OwlViTForObjectDetection, OwlViTProcessor

from vision.arrays import Array
from vision.people import repeats
from vision.training.people.emoji import SIDE, Emoji, all_emoji

_REPOSITORY, _REVISION = "google/owlvit-base-patch32", "cbc355fb364588351c5d51c7f74465e8e7ec6f72"
_PERSONS, _RIVALS = ["a person", "a cartoon person"], ["an animal", "a cartoon animal"]
_ACROSS, _MARGIN = 4, 12  # Many emoji go on one sheet, since a look takes over a second.
_LEAST_CHANCE, _SMALLEST = 0.04, 0.15  # the second as a share of the emoji's square


def _sheet(emoji: Sequence[Emoji]) -> Image.Image:
    sheet = Image.new("RGB", (_ACROSS * SIDE,) * 2, "white")
    for place, one in enumerate(emoji):
        art = Image.fromarray(one.drawn()).resize((SIDE - 2 * _MARGIN,) * 2)
        sheet.paste(art, (place % _ACROSS * SIDE + _MARGIN, place // _ACROSS * SIDE + _MARGIN), art)
    return sheet


def _people_at(place: int, boxes: Array) -> Array:
    """Return those boxes of a sheet, likeliest first, that are in one emoji, in its own shares."""
    corner = np.tile(divmod(place, _ACROSS)[::-1], 2) * SIDE + _MARGIN
    kept = np.empty((0, 4))
    for box in (boxes * _ACROSS * SIDE - corner) / (SIDE - 2 * _MARGIN):
        is_inside = box.min() > -0.1 and box.max() < 1.1
        if is_inside and (box[2:] - box[:2]).prod() > _SMALLEST and not repeats(box, kept):
            kept = np.vstack([kept, box.clip(0, 1)])
    return kept


@click.command()
@click.argument("art", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("labels", type=click.Path(dir_okay=False, path_type=Path))
def main(art: Path, labels: Path) -> None:
    """Write to LABELS the boxes, in hundredths, of the emoji that npm installed in ART."""
    processor = OwlViTProcessor.from_pretrained(_REPOSITORY, revision=_REVISION)
    model = OwlViTForObjectDetection.from_pretrained(_REPOSITORY, revision=_REVISION)
    emoji = [one for one in all_emoji(art) if one.people]
    with labels.open("w", encoding="utf-8") as file, torch.no_grad():
        for start in range(0, len(emoji), _ACROSS**2):
            some = emoji[start : start + _ACROSS**2]
            asked = processor(text=[_PERSONS + _RIVALS], images=_sheet(some), return_tensors="pt")
            found = model(**asked)
            chances = found.logits[0].sigmoid().numpy()
            is_person = chances.argmax(axis=1) < len(_PERSONS)
            order = np.argsort(-chances.max(axis=1))
            likely = order[(is_person & (chances.max(axis=1) > _LEAST_CHANCE))[order]]
            middles, sizes = np.split(found.pred_boxes[0].numpy()[likely], 2, axis=1)
            boxes = np.hstack([middles - sizes / 2, middles + sizes / 2])
            for place, one in enumerate(some):
                people = (100 * _people_at(place, boxes)).round().astype(int).tolist()
                print(json.dumps([one.name, people], separators=(",", ":")), file=file, flush=True)


if __name__ == "__main__":
    main()
