"""For each net: what it learns from, what it is marked on, and for how long."""

import torch
from torch import Tensor
from torch.nn import functional

from vision.cards.indexed import inputs
from vision.training.faces import nets, samples
from vision.training.lesson import Lesson
from vision.training.samples import IGNORED


def _spotter_loss(cells: Tensor, answer: Tensor) -> Tensor:
    indices, cards = map(_spotting, cells.chunk(2, dim=1), answer.chunk(2, dim=1))
    return indices + 0.5 * cards


def _spotting(cells: Tensor, answer: Tensor) -> Tensor:
    heat, facts, counts = answer[:, 0], answer[:, 1:6], answer[:, 6]
    errors = functional.binary_cross_entropy_with_logits(
        cells[:, 0] - inputs.SPOTTER_BIAS, heat, reduction="none"
    )
    misses = functional.smooth_l1_loss(cells[:, 1:], facts, beta=0.15, reduction="none")
    misses = misses.sum(dim=1) + misses[:, -1]
    return 20 * (errors * counts * (1 + 3 * heat)).mean() + 0.5 * _mean(misses, heat * (heat > 0.2))


def _naming(said: Tensor, answer: Tensor) -> Tensor:
    heads = (inputs.KIND, inputs.RANK, inputs.SUIT, inputs.SYMBOL, inputs.COLOUR)
    naming = [
        functional.cross_entropy(
            said[:, head],
            right.long(),
            ignore_index=IGNORED,
            reduction="none",
            label_smoothing=0.005,
        )
        for head, right in zip(heads, answer.T, strict=False)
    ]
    return torch.stack(naming).sum(dim=0).mean()


def _namer_loss(said: Tensor, answer: Tensor) -> Tensor:
    fixing = functional.smooth_l1_loss(
        said[:, inputs.FIX], answer[:, 5:9], beta=0.05, reduction="none"
    )
    side = functional.binary_cross_entropy_with_logits(
        said[:, inputs.RIGHT], answer[:, 9], reduction="none"
    )
    placing = _mean(1.5 * fixing.sum(dim=1) + 0.4 * side, (answer[:, 0] > 0).float())
    return _naming(said, answer) + placing


def _outliner_loss(said: Tensor, answer: Tensor) -> Tensor:
    corners = functional.smooth_l1_loss(said[:, :8], answer[:, :8], beta=0.02)
    return 15 * corners + functional.binary_cross_entropy_with_logits(said[:, 8], answer[:, 8])


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


LESSONS = {
    inputs.SPOTTER: Lesson(
        nets.Spotter, samples.spotter_samples, _spotter_loss, 24, 14_000, 128, True
    ),
    inputs.NAMER: Lesson(
        nets.Namer, samples.namer_samples, _namer_loss, 128, 14_000, inputs.INDEX_VIEW[0]
    ),
    inputs.OUTLINER: Lesson(
        nets.Outliner, samples.outliner_samples, _outliner_loss, 96, 6000, inputs.CARD_VIEW[0]
    ),
    inputs.CHECKER: Lesson(
        nets.Checker, samples.checker_samples, _naming, 96, 9000, inputs.CARD_VIEW[0]
    ),
}
