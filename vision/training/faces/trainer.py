"""Training one net, with checkpoints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from vision.scenes.dice import Dice
from vision.tiles.inputs import as_batch
from vision.training.faces.corpus import Packed, unpacked
from vision.training.faces.lessons import LESSONS, Lesson
from vision.training.optimiser import Optimiser
from vision.training.samples import Sample
from vision.training.trainer import _export

_PEAK_RATE = 5e-3
_ROUND = 250  # steps between checkpoints
_SHUFFLED_BATCHES = 6


def train(
    name: str, scenes: Sequence[Packed], steps: int, seed: int, folder: Path
) -> Iterator[tuple[int, float]]:
    """Yields the step and the loss at each checkpoint, and ends with NAME.onnx and NAME.npz."""
    lesson, checkpoint, done = LESSONS[name], folder / f"{name}.checkpoint", 0
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    net = lesson.net().to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser = Optimiser(net)
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        net.load_state_dict(saved["net"])
        optimiser.restore(saved["optimiser"])
        done = saved["done"]
    for start in range(done, steps, _ROUND):
        batches = _batches(lesson, scenes, Dice(f"{name} {seed} {start}"))
        losses, done = [], min(start + _ROUND, steps)
        for step, (pictures, answers) in zip(range(start, done), batches, strict=False):
            loss = lesson.loss(net(pictures), answers)
            net.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step(_PEAK_RATE * min((step + 1) / 30, 1, (1 - step / steps) / 0.7))
            losses.append(loss.item())
        partial = checkpoint.with_suffix(".partial")
        torch.save({"net": net.state_dict(), "optimiser": optimiser.save(), "done": done}, partial)
        partial.replace(checkpoint)
        yield done, float(np.mean(losses))
    _export(net, next(_batches(lesson, scenes, Dice(seed)))[0], lesson, folder / name)


def _batches(
    lesson: Lesson, scenes: Sequence[Packed], dice: Dice
) -> Iterator[tuple[Tensor, Tensor]]:
    pool: list[Sample] = []
    while True:
        while len(pool) < _SHUFFLED_BATCHES * lesson.batch:
            pool.extend(lesson.samples(unpacked(dice.choice(scenes)), dice))
        drawn = [pool.pop(dice.randrange(len(pool))) for _ in range(lesson.batch)]
        pictures, answers = (np.stack(column) for column in zip(*drawn, strict=True))
        batch = as_batch(pictures)
        if lesson.any_size:  # In play, the rest of a large picture shifts a window's levels.
            for window in batch:
                window *= dice.scale(0.6, 2)
                window += (dice.gauss(0, 0.5) + 0.25 * dice.noise(3))[:, None, None]
        tensor = torch.from_numpy(batch).contiguous(memory_format=torch.channels_last)
        yield tensor, torch.from_numpy(answers)
