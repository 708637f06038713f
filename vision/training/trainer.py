"""Training one tile net."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from vision.render.rng import Rng
from vision.training import corpus
from vision.training.lesson import Lesson
from vision.training.lessons import LESSONS
from vision.training.loop import Course, Losses, best_device, fit, printing
from vision.training.weights import loaded, save_arrays, save_onnx

ROUND = 250  # steps
_SHUFFLED_BATCHES = 12
_Scene = TypeVar("_Scene")


def train(
    name: str, scenes: Sequence[Path], course: Course, folder: Path, start: Path | None = None
) -> None:
    """Write NAME.onnx and NAME.npz in `folder`, going on from the checkpoint there if any.

    It begins with the weights in `start`, or else with random ones.
    """
    torch.set_num_threads(1)
    torch.manual_seed(course.seed)
    lesson, device = LESSONS[name], best_device()
    net = loaded(lesson.net(), start) if start else lesson.net()
    losses = losses_of(net, lesson, lambda rng: corpus.load(rng.choice(scenes)), device)
    fit(net, losses, course, folder, device, printing(course))
    save_arrays(net, folder / f"{name}.npz", half=True)
    save_onnx(net, folder / f"{name}.onnx", lesson.pixels, lesson.any_size)


def losses_of(
    net: nn.Module, lesson: Lesson[_Scene], draw: Callable[[Rng], _Scene], device: str
) -> Losses:
    def losses(rng: Rng) -> Iterator[Tensor]:
        for pictures, targets in lesson.batches(draw, rng, _SHUFFLED_BATCHES):
            batch = torch.from_numpy(pictures)
            guesses = net(batch.to(device, memory_format=torch.channels_last))
            yield lesson.loss(guesses, torch.from_numpy(targets).to(device))

    return losses
