"""The one training loop: a fixed number of steps, in rounds that can be resumed."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import torch
from torch import Tensor, nn

from vision.files import replace_file
from vision.render.rng import Rng
from vision.training.optimiser import Optimiser

Losses: TypeAlias = Callable[[Rng], Iterator[Tensor]]  # one for each batch that is drawn
OnStep: TypeAlias = Callable[[int, float], None]  # the steps done, and the last one's loss


@dataclass(frozen=True)
class Course:
    """A training schedule. The learning rate warms up, holds at its peak, and decays."""

    name: str
    steps: int
    peak_rate: float
    round: int  # steps between checkpoints
    seed: int = 0


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def fit(
    net: nn.Module, losses: Losses, course: Course, folder: Path, device: str, on_step: OnStep
) -> None:
    """Train, from the checkpoint in `folder` if any. The net ends up on the CPU, ready to use."""
    torch.set_flush_denormal(True)
    net.train().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser, checkpoint, done = Optimiser(net), folder / f"{course.name}.checkpoint", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        net.load_state_dict(saved["net"])
        optimiser.restore(saved["optimiser"])
        done = saved["done"]
    for start in range(done, course.steps, course.round):
        # Each round has a generator of its own, so a resumed run sees what an unbroken one would.
        torch.manual_seed(course.seed + start)
        done = min(start + course.round, course.steps)
        drawn = losses(Rng(f"{course.name} {course.seed} {start}"))
        for step, loss in zip(range(start, done), drawn, strict=False):
            net.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            warm_up = (step + 1) / min(30, course.steps / 4)
            optimiser.step(course.peak_rate * min(warm_up, 1, (1 - step / course.steps) / 0.7))
            on_step(step + 1, loss.item())
        buffer = io.BytesIO()
        torch.save({"net": net.state_dict(), "optimiser": optimiser.save(), "done": done}, buffer)
        replace_file(checkpoint, buffer.getvalue())
    net.eval().to("cpu", memory_format=torch.contiguous_format)  # type: ignore[call-overload, unused-ignore]


def printing(course: Course) -> OnStep:
    """Return a callback that prints each round's mean loss."""
    losses: list[float] = []

    def on_step(done: int, loss: float) -> None:
        losses.append(loss)
        if done % course.round == 0 or done == course.steps:
            mean = sum(losses) / len(losses)
            print(f"{course.name}: step {done} of {course.steps}, loss {mean:.4f}", flush=True)
            losses.clear()

    return on_step
