"""`python -m vision.training.hands`: from a seed to the net that finds arms."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Picture
from vision.motion.inputs import HANDS, pair
from vision.net import as_batch
from vision.render.cards.art import Art
from vision.render.cards.deals import any_deal
from vision.render.reaching import before_and_after
from vision.render.rng import Rng
from vision.training.corpus import random_scene
from vision.training.loop import Course
from vision.training.nets import PairNet
from vision.training.pairs import train

_BATCH, _PEAK_RATE, _ROUND = 24, 6e-3, 250
_TABLE_PIXELS = 192


class HandsNet(PairNet):
    """Gives a logit for each pixel: whether it shows an arm that the table did not."""

    def __init__(self) -> None:
        super().__init__(nn.Conv2d(32, 16, 1), nn.PixelShuffle(4))

    def forward(self, pairs: Tensor) -> Tensor:
        return super().forward(pairs)[:, 0]


def _table(number: int, art: Art) -> Picture:
    """Render a board or some cards."""
    if number % 4:
        picture = any_deal(art, 2 * _TABLE_PIXELS, Rng(f"hands {number}"))[0].picture
    else:
        picture = random_scene(number, art.fonts)[0].picture
    return cv2.resize(picture, (_TABLE_PIXELS, _TABLE_PIXELS), interpolation=cv2.INTER_AREA)


def _batch(tables: Sequence[Picture], rng: Rng) -> tuple[Tensor, Tensor]:
    before, after, arms = zip(*(before_and_after(tables, rng) for _ in range(_BATCH)), strict=True)
    pairs = as_batch(np.stack(list(map(pair, before, after))))
    return torch.from_numpy(pairs), torch.from_numpy(np.stack(arms))


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--scenes", default=800, type=click.IntRange(1))
@click.option("--steps", default=4000, type=click.IntRange(1))
def main(folder: Path, seed: int, scenes: int, steps: int) -> None:
    """Train the hands net in FOLDER. Run it again to resume."""
    art = Art()
    tables = [_table(seed * scenes + number, art) for number in range(scenes)]
    course = Course(HANDS, steps, _PEAK_RATE, _ROUND, seed)
    train(
        HandsNet,
        partial(_batch, tables),
        functional.binary_cross_entropy_with_logits,
        course,
        folder,
    )
    click.echo(f"The model is in {folder}.")


if __name__ == "__main__":
    main()
