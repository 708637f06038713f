"""`python -m vision.training.backs`: from a seed to the net that finds face-down cards."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Array, Picture
from vision.cards.backs import BACKS, NEW, POSE, STRIDE, TOP, USUAL_LENGTH
from vision.motion.inputs import CHANNELS, pair
from vision.net import as_batch
from vision.render.cards.table import CardSetting, CardTable
from vision.render.laying import Card, Pack, any_pack, before_and_after, showing
from vision.render.reaching import HEIGHT, WIDTH
from vision.render.rng import Rng
from vision.training.loop import Course
from vision.training.nets import PairNet
from vision.training.pairs import train

_BATCH, _PEAK_RATE, _ROUND = 24, 8e-3, 250
_CELLS = np.dstack(np.meshgrid(np.arange(WIDTH // STRIDE), np.arange(HEIGHT // STRIDE)))
_CELLS = (_CELLS + 0.5) * STRIDE
_SHOWS, _UNCOVERED = 0.08, 0.8  # shares of a card
_SPREAD = 0.075  # of a peak, in card lengths


class BacksNet(PairNet):
    """`vision.cards.backs` says what it gives."""

    def __init__(self) -> None:
        super().__init__(last := nn.Conv2d(32, POSE.stop, 1))
        assert last.bias is not None
        nn.init.constant_(last.bias[: POSE.start], -4)  # Most of a picture is no peak.


def _targets(cards: Sequence[Card]) -> Array:
    """Return the maps that the net is to give, and one more of where the pose counts."""
    maps, numbers = np.zeros((POSE.stop + 1, *_CELLS.shape[:2]), np.float32), showing(cards)
    for number, card in enumerate(cards):
        pixels, length = np.argwhere(numbers == number)[:, ::-1], card.size[1]
        if not card.is_back or (share := len(pixels) / card.size.prod()) < _SHOWS:
            continue
        middle = pixels[np.square(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()]
        peak = np.exp(-np.square(_CELLS - middle).sum(axis=2) / (2 * (_SPREAD * length) ** 2))
        maps[TOP] = np.maximum(maps[TOP], peak * (share > _UNCOVERED))
        maps[NEW] = np.maximum(maps[NEW], peak * card.is_new)
        own, twice = peak > maps[-1], 2 * card.angle
        maps[POSE.start : POSE.start + 2, own] = (card.centre - _CELLS[own]).T / USUAL_LENGTH
        rest = np.log(length / USUAL_LENGTH), np.cos(twice) / 2, np.sin(twice) / 2
        maps[POSE.start + 2 : POSE.stop, own] = np.array(rest)[:, None]
        maps[-1, own] = peak[own]
    return maps


def _batch(tables: Sequence[Picture], packs: Sequence[Pack], rng: Rng) -> tuple[Tensor, Tensor]:
    scenes = (before_and_after(tables, packs, rng) for _ in range(_BATCH))
    before, after, cards = zip(*scenes, strict=True)
    pairs = as_batch(np.stack(list(map(pair, before, after))))
    # A whole table is mostly bare, so once it is normalised its cards stand out more than these.
    pairs += 0.15 * rng.noise(_BATCH, CHANNELS, 1, 1) * (np.arange(CHANNELS) < 3)[:, None, None]
    pairs *= np.exp(0.4 + 0.4 * rng.noise(_BATCH, 1, 1, 1))
    return torch.from_numpy(pairs), torch.from_numpy(np.stack(list(map(_targets, cards))))


def _loss(maps: Tensor, targets: Tensor) -> Tensor:
    heat, weight = targets[:, : POSE.start], targets[:, -1]
    peaks = functional.binary_cross_entropy_with_logits(
        maps[:, : POSE.start], heat, reduction="none"
    )
    poses = functional.smooth_l1_loss(maps[:, POSE], targets[:, POSE], beta=0.03, reduction="none")
    return (peaks * (1 + heat)).mean() + 0.02 * (poses.sum(dim=1) * weight).sum() / weight.sum()


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--scenes", default=600, type=click.IntRange(1), help="Packs, and as many tables.")
@click.option("--steps", default=6000, type=click.IntRange(1))
def main(folder: Path, seed: int, scenes: int, steps: int) -> None:
    """Train the backs net in FOLDER. Run it again to resume."""
    numbers = range(seed * scenes, (seed + 1) * scenes)
    packs = [any_pack(Rng(f"backs {number}")) for number in numbers]
    settings = (CardSetting(number, 30, (160, 160), wear=0.8) for number in numbers)
    tables = [CardTable(setting).photograph([]).picture for setting in settings]
    course = Course(BACKS, steps, _PEAK_RATE, _ROUND, seed)
    train(BacksNet, partial(_batch, tables, packs), _loss, course, folder)
    click.echo(f"The model is in {folder}.")


if __name__ == "__main__":
    main()
