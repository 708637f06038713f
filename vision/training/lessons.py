"""Each tile net's samples, loss and number of steps."""

import torch
from torch import Tensor
from torch.nn import functional

from vision.tiles.inputs import AT_BLANK, CROP_PIXELS, SQUARE_PIXELS, Content
from vision.training import nets, samples
from vision.training.lesson import Lesson
from vision.training.samples import IGNORED

# Less than a letter's, so that where a worn S could be a 5 it is still read.
_DOUBT_WEIGHT = 0.5


def _finder_loss(logits: Tensor, heat: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    return (errors * (1 + 2 * heat)).mean()


def _squares_loss(output: Tensor, target: Tensor) -> Tensor:
    content = target[:, 0].long()
    naming = functional.cross_entropy(output[:, :-2], content, ignore_index=IGNORED)
    tiles = (content == Content.LETTER) | (content == Content.BLANK)
    misses = functional.smooth_l1_loss(output[:, -2:], target[:, 1:], beta=0.05, reduction="none")
    return naming + 0.5 * _mean_where(misses.sum(dim=1), tiles)


def _letters_loss(output: Tensor, target: Tensor) -> Tensor:
    symbol, upright = target.long().unbind(dim=1)
    logits, named = output[:, :-1], symbol >= 0
    naming = functional.cross_entropy(
        logits, symbol.clamp(min=0), reduction="none", label_smoothing=0.01
    )
    doubting = -logits.log_softmax(dim=1)[:, :AT_BLANK].mean(dim=1)
    naming = _mean_where(torch.where(named, naming, _DOUBT_WEIGHT * doubting), symbol != IGNORED)
    turning = functional.binary_cross_entropy_with_logits(
        output[:, -1], upright.clamp(min=0).float(), reduction="none"
    )
    return naming + _mean_where(turning, upright != IGNORED)


def _mean_where(values: Tensor, counts: Tensor) -> Tensor:
    return torch.where(counts, values, 0).sum() / counts.sum().clamp(min=1)


# Longest first, so that two workers finish together.
LESSONS = {
    "squares": Lesson(
        nets.Squares, samples.squares_samples, _squares_loss, 8, 13000, 10 * SQUARE_PIXELS, True
    ),
    "letters": Lesson(
        nets.Letters, samples.letters_samples, _letters_loss, 128, 13000, CROP_PIXELS
    ),
    "finder": Lesson(nets.Finder, samples.finder_samples, _finder_loss, 16, 4500, 192, True),
}
