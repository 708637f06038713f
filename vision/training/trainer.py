"""Training one net, with checkpoints, and exporting it."""

import logging
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from vision.scenes.dice import Dice
from vision.tiles.inputs import as_batch
from vision.tiles.models import FORMAT_KEY, FORMAT_VERSION
from vision.training import corpus
from vision.training.lessons import LESSONS, Lesson
from vision.training.optimiser import Optimiser
from vision.training.samples import Sample

_PEAK_RATE = 5e-3
_ROUND = 250  # steps between checkpoints
_SHUFFLED_BATCHES = 12


def train(name: str, scenes: Sequence[Path], steps: int, seed: int, folder: Path) -> None:
    """Writes NAME.onnx and NAME.npz in `folder`, going on from the checkpoint there if any."""
    lesson = LESSONS[name]
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    net = lesson.net().to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser = Optimiser(net)
    checkpoint, done = folder / f"{name}.checkpoint", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        net.load_state_dict(saved["net"])
        optimiser.restore(saved["optimiser"])
        done = saved["done"]

    for start in range(done, steps, _ROUND):
        # Each round has dice of its own, so a resumed run sees what an unbroken one would.
        batches = _batches(lesson, scenes, Dice(f"{name} {seed} {start}"))
        began, losses, done = time.monotonic(), [], min(start + _ROUND, steps)
        for step, (pictures, targets) in zip(range(start, done), batches, strict=False):
            loss = lesson.loss(net(pictures), targets)
            net.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step(_PEAK_RATE * min((step + 1) / 30, 1, (1 - step / steps) / 0.7))
            losses.append(loss.item())
        partial = checkpoint.with_suffix(".partial")
        torch.save({"net": net.state_dict(), "optimiser": optimiser.save(), "done": done}, partial)
        partial.replace(checkpoint)
        took = time.monotonic() - began
        print(
            f"{name}: step {done} of {steps}, loss {np.mean(losses):.4f}, {took:.0f} s", flush=True
        )

    _export(net, next(_batches(lesson, scenes, Dice(seed)))[0], lesson, folder / name)


def _batches(lesson: Lesson, scenes: Sequence[Path], dice: Dice) -> Iterator[tuple[Tensor, Tensor]]:
    pool: list[Sample] = []
    while True:
        while len(pool) < _SHUFFLED_BATCHES * lesson.batch:
            pool.extend(lesson.samples(corpus.load(dice.choice(scenes)), dice))
        drawn = [pool.pop(dice.randrange(len(pool))) for _ in range(lesson.batch)]
        pictures, targets = (np.stack(column) for column in zip(*drawn, strict=True))
        batch = torch.from_numpy(as_batch(pictures))
        yield batch.contiguous(memory_format=torch.channels_last), torch.from_numpy(targets)


def _export(net: nn.Module, example: Tensor, lesson: Lesson, stem: Path) -> None:
    net.eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload, unused-ignore]
    weights = {key: value.numpy() for key, value in net.state_dict().items()}
    np.savez_compressed(stem.with_suffix(".npz"), **weights)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    free = torch.export.Dim.AUTO
    program = torch.onnx.export(
        net,
        (example[: 1 if lesson.any_size else 2].contiguous(),),
        input_names=["pictures"],
        dynamic_shapes=[{2: free, 3: free} if lesson.any_size else {0: free}],
        opset_version=18,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    # The exporter notes a stack trace on each node, with the trainer's own paths in it.
    for part in (model.graph, *model.graph.node, *model.graph.value_info, *model.graph.input):
        part.ClearField("metadata_props")
    onnx.helper.set_model_props(model, {FORMAT_KEY: str(FORMAT_VERSION)})
    onnx.save(model, stem.with_suffix(".onnx"))
