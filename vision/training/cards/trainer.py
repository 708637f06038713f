"""Training one net for a set time on examples that keep arriving, and exporting it."""

import logging
import threading
import time
import warnings
from multiprocessing.queues import Queue
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from vision.cards.inputs import FINDER
from vision.scenes.dice import Dice
from vision.tiles.models import FORMAT_KEY, FORMAT_VERSION
from vision.training.cards.lessons import LESSONS
from vision.training.cards.samples import Samples
from vision.training.optimiser import Optimiser

_PEAK_RATE = 4e-3
_SAVE_SECONDS = 45
_CPU_BATCH, _CPU_MEMORY = 8, 8  # how many times smaller these are without a GPU


class Bank:
    """The latest examples, kept where the net is. Rendering is far slower than learning."""

    def __init__(self, arrivals: "Queue[Samples]", capacity: int, device: str) -> None:
        first = arrivals.get()
        self._shelves = [
            torch.empty((capacity, *a.shape[1:]), dtype=torch.from_numpy(a).dtype, device=device)
            for a in first
        ]
        self._capacity, self.received = capacity, 0
        self._store(first)
        self._open = True
        self._filler = threading.Thread(target=self._fill, args=(arrivals,))
        self._filler.start()

    def draw(self, count: int) -> list[Tensor]:
        held, device = min(self.received, self._capacity), self._shelves[0].device
        # A repeat in one batch would be its own rival.
        rows = torch.randperm(held, device=device)[:count]
        return [shelf[rows] for shelf in self._shelves]

    def close(self) -> None:
        self._open = False
        self._filler.join()

    def _fill(self, arrivals: "Queue[Samples]") -> None:
        while self._open:
            self._store(arrivals.get())

    def _store(self, samples: Samples) -> None:
        rows = torch.arange(self.received, self.received + len(samples[0])) % self._capacity
        for shelf, array in zip(self._shelves, samples, strict=True):
            shelf[rows.to(shelf.device)] = torch.from_numpy(array).to(shelf.device)
        self.received += len(rows)


def train(
    name: str,
    arrivals: "Queue[Samples]",
    seconds: float,
    seed: int,
    folder: Path,
    start: Path | None,
) -> None:
    """Writes NAME.onnx and NAME.npz in `folder`, starting from NAME.npz in `start` if given."""
    lesson, dice = LESSONS[name], Dice(f"{name} {seed}")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    batch, capacity = lesson.batch, lesson.remembered
    if device == "cpu":
        batch, capacity = batch // _CPU_BATCH, capacity // _CPU_MEMORY
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("high")
    net = lesson.net() if start is None else load(name, start)
    net.train().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser, bank = Optimiser(net), Bank(arrivals, capacity, device)
    began = saved = time.monotonic()
    steps, losses = 0, []
    try:
        while (done := (time.monotonic() - began) / seconds) < 1:
            pictures, targets = bank.draw(batch)
            loss = lesson.loss(net, pictures, targets, dice)
            net.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            steps += 1
            optimiser.step(_PEAK_RATE * min(steps / 30, 1, (1 - done) / 0.7))
            losses.append(loss.detach())
            if time.monotonic() - saved > min(_SAVE_SECONDS, seconds / 3):
                _save(net, folder / f"{name}.npz")
                mean = torch.stack(losses).mean()
                print(
                    f"{name}: step {steps}, {bank.received} examples, loss {mean:.3f}", flush=True
                )
                saved, losses = time.monotonic(), []
    finally:
        bank.close()
    _save(net, folder / f"{name}.npz")
    export(name, folder)


def load(name: str, folder: Path) -> nn.Module:
    net = LESSONS[name].net()
    with np.load(folder / f"{name}.npz") as weights:
        net.load_state_dict({key: torch.from_numpy(value) for key, value in weights.items()})
    return net.eval()


def _save(net: nn.Module, path: Path) -> None:
    """In half precision, at half the size. The ONNX file is made from this, so the two agree."""
    weights: dict[str, Any] = {
        key: (value.half() if value.ndim > 1 else value).cpu().numpy()
        for key, value in net.state_dict().items()
    }
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, **weights)
    partial.replace(path)


def export(name: str, folder: Path) -> None:
    """NAME.onnx from NAME.npz."""
    net: Any = load(name, folder)
    pixels, path = LESSONS[name].pixels, folder / f"{name}.onnx"
    if name == FINDER:
        net.model[-1].export = net.model[-1].dynamic = True
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        # Ultralytics' head needs the tracing exporter to keep the picture's size free.
        torch.onnx.export(
            net,
            (torch.zeros(1, 3, pixels, pixels),),
            path,
            input_names=["pictures"],
            dynamic_axes={"pictures": {2: "rows", 3: "cols"} if name == FINDER else {0: "count"}},
            opset_version=18,
            dynamo=False,
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {FORMAT_KEY: str(FORMAT_VERSION)})
    onnx.save(model, path)
