"""Training one of the four nets."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from vision.render.faces.deals import Deal
from vision.render.rng import Rng
from vision.training.faces.corpus import Packed, unpacked
from vision.training.faces.lessons import LESSONS
from vision.training.lesson import Lesson
from vision.training.loop import Course, Losses, best_device, fit, printing
from vision.training.precision import run_briskly
from vision.training.weights import loaded, save_arrays, save_onnx

_PEAK_RATE = 5e-3
_ROUND = 250
_SHUFFLED_BATCHES = 6


def train(
    name: str,
    scenes: Sequence[Packed],
    steps: int,
    seed: int,
    folder: Path,
    start: Path | None = None,
) -> None:
    """Writes NAME.onnx and NAME.npz in `folder`, going on from the checkpoint there if any."""
    course = Course(name, steps, _PEAK_RATE / 2 if start else _PEAK_RATE, _ROUND, seed)
    torch.manual_seed(seed)
    net, device = LESSONS[name].net(), best_device()
    if start:
        loaded(net, start / f"{name}.npz")
    losses = losses_of(net, name, lambda rng: unpacked(rng.choice(scenes)), device)
    fit(net, losses, course, folder, device, printing(course))
    save_arrays(net, folder / f"{name}.npz", half=True)
    export(name, net, folder)


def losses_of(net: nn.Module, name: str, draw: Callable[[Rng], Deal], device: str) -> Losses:
    lesson = LESSONS[name]

    def losses(rng: Rng) -> Iterator[Tensor]:
        for pictures, answers in _batches(lesson, draw, rng):
            said = run_briskly(net, pictures.to(device)).float()
            yield lesson.loss(said, answers.to(device))

    return losses


def export(name: str, net: nn.Module, folder: Path) -> None:
    save_onnx(net, folder / f"{name}.onnx", LESSONS[name].pixels, LESSONS[name].any_size)


def _batches(
    lesson: Lesson[Deal], draw: Callable[[Rng], Deal], rng: Rng
) -> Iterator[tuple[Tensor, Tensor]]:
    for batch, answers in lesson.batches(draw, rng, _SHUFFLED_BATCHES):
        if lesson.any_size:  # In play, the rest of a large picture shifts a window's levels.
            for window in batch:
                window *= rng.scale(0.6, 2)
                window += (rng.gauss(0, 0.5) + 0.25 * rng.noise(3))[:, None, None]
        yield torch.from_numpy(batch), torch.from_numpy(answers)
