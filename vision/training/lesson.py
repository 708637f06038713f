"""How a net learns from samples that are cut out of scenes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from torch import Tensor, nn

from vision.arrays import Array
from vision.net import as_batch
from vision.render.rng import Rng
from vision.training.samples import Sample

_Scene = TypeVar("_Scene")


@dataclass(frozen=True)
class Lesson(Generic[_Scene]):
    """The training recipe for one net."""

    net: Callable[[], nn.Module]
    samples: Callable[[_Scene, Rng], Iterator[Sample]]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch: int
    steps: int
    pixels: int  # the side of the pictures that it is exported with
    any_size: bool = False  # whether play gives it one picture of any size, or many of one size

    def batches(
        self, draw: Callable[[Rng], _Scene], rng: Rng, shuffled: int
    ) -> Iterator[tuple[Array, Array]]:
        """Yield pictures and targets without end, mixed across `shuffled` batches at a time."""
        pool: list[Sample] = []
        while True:
            while len(pool) < shuffled * self.batch:
                pool.extend(self.samples(draw(rng), rng))
            drawn = [pool.pop(rng.randrange(len(pool))) for _ in range(self.batch)]
            pictures, answers = (np.stack(column) for column in zip(*drawn, strict=True))
            yield as_batch(pictures), answers
