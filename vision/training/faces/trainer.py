"""Training one of the three nets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from vision.render.faces.deals import Deal
from vision.render.rng import Rng
from vision.training.faces.corpus import Packed, unpacked
from vision.training.faces.lessons import LESSONS
from vision.training.lesson import Lesson
from vision.training.loop import Course, OnStep, best_device, fit, printing
from vision.training.precision import run_briskly
from vision.training.weights import save_arrays, save_onnx

_PEAK_RATE = 5e-3
_ROUND = 250
_SHUFFLED_BATCHES = 6


def train(
    name: str,
    scenes: Sequence[Packed],
    steps: int,
    seed: int,
    folder: Path,
    on_step: OnStep | None = None,
) -> None:
    """Writes NAME.onnx and NAME.npz in `folder`, going on from the checkpoint there if any."""
    lesson, course = LESSONS[name], Course(name, steps, _PEAK_RATE, _ROUND, seed)
    torch.manual_seed(seed)
    net, device = lesson.net(), best_device()

    def losses(rng: Rng) -> Iterator[Tensor]:
        for pictures, answers in _batches(lesson, scenes, rng):
            said = run_briskly(net, pictures.to(device)).float()
            yield lesson.loss(said, answers.to(device))

    fit(net, losses, course, folder, device, on_step or printing(course))
    save_arrays(net, folder / f"{name}.npz", half=True)
    save_onnx(net, folder / f"{name}.onnx", lesson.pixels, lesson.any_size)


def _batches(
    lesson: Lesson[Deal], scenes: Sequence[Packed], rng: Rng
) -> Iterator[tuple[Tensor, Tensor]]:
    def draw(rng: Rng) -> Deal:
        return unpacked(rng.choice(scenes))

    for batch, answers in lesson.batches(draw, rng, _SHUFFLED_BATCHES):
        if lesson.any_size:  # In play, the rest of a large picture shifts a window's levels.
            for window in batch:
                window *= rng.scale(0.6, 2)
                window += (rng.gauss(0, 0.5) + 0.25 * rng.noise(3))[:, None, None]
        yield torch.from_numpy(batch), torch.from_numpy(answers)
