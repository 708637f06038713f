"""Training one card net, on examples that each round renders afresh."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from vision.cards.inputs import FINDER
from vision.render.rng import Rng
from vision.training.cards.lessons import LESSONS
from vision.training.cards.samples import Samples
from vision.training.loop import Losses
from vision.training.weights import loaded, save_onnx

ROUND = 25  # steps


def losses_of(
    net: nn.Module, name: str, supply: Callable[[Rng], Iterable[Samples]], device: str
) -> Losses:
    """Return the losses of batches drawn from `supply`, which renders one round's examples."""
    lesson = LESSONS[name]

    def losses(rng: Rng) -> Iterator[Tensor]:
        columns = [np.concatenate(column) for column in zip(*supply(rng), strict=True)]
        held = range(len(columns[0]))
        while True:
            # A repeat in one batch would be its own rival.
            rows = rng.sample(held, min(lesson.batch, len(held)))
            pictures, targets = (torch.from_numpy(column[rows]).to(device) for column in columns)
            yield lesson.loss(net, pictures, targets, rng)

    return losses


def load(name: str, folder: Path) -> nn.Module:
    return loaded(LESSONS[name].net(), folder / f"{name}.npz")


def export(name: str, net: Any, folder: Path) -> None:
    if name == FINDER:
        net.model[-1].export = net.model[-1].dynamic = True
    lesson = LESSONS[name]
    save_onnx(net, folder / f"{name}.onnx", lesson.pixels, name == FINDER, channels=lesson.channels)
