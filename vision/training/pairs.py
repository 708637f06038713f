"""Training a net that compares two pictures."""

from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor

from vision.motion.inputs import CHANNELS, LONGEST_SIDE
from vision.render.rng import Rng
from vision.training.loop import Course, best_device, fit, printing
from vision.training.nets import PairNet
from vision.training.precision import run_briskly
from vision.training.weights import save_arrays, save_onnx


def train(
    new_net: Callable[[], PairNet],
    batch: Callable[[Rng], tuple[Tensor, Tensor]],
    loss: Callable[[Tensor, Tensor], Tensor],
    course: Course,
    folder: Path,
) -> None:
    """Fit a net to batches of pairs and their targets, and save it under the course's name."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(course.seed)
    net, device = new_net(), best_device()

    def losses(rng: Rng) -> Iterator[Tensor]:
        while True:
            pairs, targets = (one.to(device) for one in batch(rng))
            yield loss(run_briskly(net, pairs).float(), targets)

    fit(net, losses, course, folder, device, printing(course))
    save_arrays(net, folder / f"{course.name}.npz", half=True)
    save_onnx(net, folder / f"{course.name}.onnx", LONGEST_SIDE, any_size=True, channels=CHANNELS)
