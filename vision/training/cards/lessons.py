"""Each card net's augmentation, loss and number of steps."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.cards import inputs
from vision.cards.inputs import IS_CARD, IS_UPRIGHT
from vision.render.rng import Rng
from vision.training.cards import nets
from vision.training.cards.samples import PICTURES, VIEWS
from vision.training.precision import run_briskly

# The embedder is pushed to keep cosines on either side of these, so that one bar suits any deck.
_SAME, _DIFFERENT, _SHARPNESS = 0.8, 0.5, 16
_FINDER_PIXELS = 256


@dataclass(frozen=True)
class Lesson:
    net: Callable[[], nn.Module]
    loss: Callable[[Any, Tensor, Tensor, Rng], Tensor]  # of the net, uint8 pictures and targets
    pixels: int
    batch: int
    renderings: float  # for each step
    steps: int
    channels: int = 3


def _finder_loss(net: Any, pictures: Tensor, boxes: Tensor, rng: Rng) -> Tensor:
    lie, x, y, length, width, angle = boxes.unbind(-1)
    if rng.chance(0.5):
        pictures, x, y, angle = pictures.transpose(1, 2), y, x, math.pi / 2 - angle
    if rng.chance(0.5):
        pictures, x, angle = pictures.flip(2), 1 - x, -angle
    if rng.chance(0.5):
        pictures, y, angle = pictures.flip(1), 1 - y, -angle
    angle = (angle + math.pi / 4) % math.pi - math.pi / 4
    batch = functional.interpolate(_floats(pictures, rng, 0.3), _FINDER_PIXELS, mode="bilinear")
    real = lie >= 0
    truth = {
        "batch_idx": real.nonzero()[:, 0].float(),
        "cls": lie[real],
        "bboxes": torch.stack([x, y, length, width, angle], dim=-1)[real],
    }
    guesses = run_briskly(net, _relit(batch))
    guesses = {key: value if key == "feats" else value.float() for key, value in guesses.items()}
    losses: Tensor = net.loss(truth, guesses)[0]
    return losses.sum() / len(pictures)


def _outliner_loss(net: Any, pictures: Tensor, targets: Tensor, rng: Rng) -> Tensor:
    quarters, facts = targets[:, :IS_CARD].reshape(-1, 4, 4), targets[:, IS_CARD:]
    if rng.chance(0.5):
        pictures, quarters = pictures.transpose(1, 2), quarters[:, [0, 3, 2, 1]][..., [1, 0, 2, 3]]
        facts[:, IS_UPRIGHT - IS_CARD] = 1 - targets[:, IS_UPRIGHT]
    for axis, order in enumerate(([1, 0, 3, 2], [3, 2, 1, 0])):
        if rng.chance(0.5):
            pictures, quarters = pictures.flip(2 - axis), quarters[:, order]
            quarters[..., axis] = 1 - quarters[..., axis]
    guesses, weights = run_briskly(net, _relit(_floats(pictures, rng, 0.3)))
    guessed = guesses[:, :IS_CARD].unflatten(1, (4, 4))
    # The logarithm keeps corners that cannot be known from drowning those that can.
    misses = (guessed[..., :2] - quarters[..., :2]).abs().mean((1, 2))
    cover = _cross_entropy(guessed[..., 2:], quarters[..., 2:]).mean((1, 2))
    losses = _cross_entropy(guesses[:, IS_CARD:], facts)
    # Being told which cells should vote teaches far faster than being told the result.
    nearness = ((quarters[..., :2, None] - net.cells).square().sum(2) / -0.005).log_softmax(-1)
    astray = (nearness.exp() * (nearness - weights)).sum(-1).mean(1)
    of_cards: Tensor = torch.log1p(misses / 0.015) + 0.4 * astray + 3 * cover + losses[:, 1:].sum(1)
    return torch.mean(losses[:, 0] + facts[:, 0] * of_cards)


def _embedder_loss(net: nn.Module, decks: Tensor, _: Tensor, rng: Rng) -> Tensor:
    # Turning, mirroring or recolouring every view of a picture alike makes a new picture.
    parts, turns = [], []
    for turn, part in enumerate(decks.chunk(4)):
        views = part.flatten(0, 2)
        views = (views.flip(2) if rng.chance(0.5) else views).rot90(turn, (1, 2))
        parts.append(_floats(views, rng, 0.5))
        turns.append(torch.full((len(views),), turn, device=views.device))
    output = run_briskly(net, _relit(_jittered(torch.cat(parts))))
    vectors, guessed = output.split(inputs.EMBEDDING, dim=1)
    askew = functional.cross_entropy(guessed, torch.cat(turns))
    number = torch.arange(len(vectors), device=vectors.device)
    same = number[:, None] // VIEWS == number // VIEWS
    # Pictures of one deck are the ones that get confused, so they weigh more.
    same_deck = number[:, None] // (VIEWS * PICTURES) == number // (VIEWS * PICTURES)
    return contrast(vectors, same, 1.5 * same_deck) + 0.3 * askew


def contrast(vectors: Tensor, same: Tensor, weights: Tensor) -> Tensor:
    """Return a loss that draws `same` pairs together. `weights` are the others' logarithms."""
    own = _SHARPNESS * vectors @ vectors.T
    rivals = (own + weights).masked_fill(same, -1e4).logsumexp(1, True)
    pairs = same & ~torch.eye(len(same), dtype=torch.bool, device=same.device)
    ranked = functional.softplus(rivals - own) + 0.5 * functional.softplus(_SHARPNESS * _SAME - own)
    apart = functional.softplus(rivals - _SHARPNESS * _DIFFERENT)
    return (ranked * pairs).sum() / pairs.sum() + 0.5 * apart.mean()


def _comparer_loss(net: nn.Module, pairs: Tensor, differ: Tensor, rng: Rng) -> Tensor:
    inks = rng.sample(range(3), 3) if rng.chance(0.5) else [0, 1, 2]
    pairs = pairs[..., [*inks, *(3 + ink for ink in inks)]].rot90(rng.randrange(4), (1, 2))
    views = (pairs.flip(2) if rng.chance(0.5) else pairs).permute(0, 3, 1, 2).float().chunk(2, 1)
    logits = run_briskly(net, torch.cat([_relit(view) for view in views], dim=1))
    return _cross_entropy(logits.float(), differ).mean()


def _floats(pictures: Tensor, rng: Rng, recolouring: float) -> Tensor:
    if rng.chance(recolouring):
        pictures = pictures[..., rng.sample(range(3), 3)]
    return pictures.permute(0, 3, 1, 2).float()


def _jittered(batch: Tensor) -> Tensor:
    slips = torch.randn(len(batch), 2, 3, device=batch.device)
    slips *= torch.rand(len(batch), 1, 1, device=batch.device) * 0.04
    slips[..., 2] *= 2
    warps = torch.eye(2, 3, device=batch.device) + slips
    mesh = functional.affine_grid(warps, list(batch.shape), align_corners=False)
    return functional.grid_sample(batch, mesh, padding_mode="border", align_corners=False)


def _relit(batch: Tensor) -> Tensor:
    """Jitter the exposure and add noise, then normalise as `as_batch` does in play."""

    def spread(channels: int, deviation: float) -> Tensor:
        return (deviation * torch.randn(len(batch), channels, 1, 1, device=batch.device)).exp()

    batch = (255 * (batch / 255) ** spread(1, 0.2) * spread(1, 0.15) * spread(3, 0.05)).clamp(
        0, 255
    )
    batch = batch + spread(1, 0.8) * torch.randn(batch.shape[1:], device=batch.device)
    batch = batch - batch.mean((2, 3), keepdim=True)
    return batch / (batch.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)


def _cross_entropy(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")


LESSONS = {
    inputs.FINDER: Lesson(nets.finder, _finder_loss, 512, 8, 2, 3600),
    inputs.OUTLINER: Lesson(nets.Outliner, _outliner_loss, inputs.OUTLINE_PIXELS, 48, 1.2, 1400),
    inputs.EMBEDDER: Lesson(nets.Embedder, _embedder_loss, inputs.VIEW_PIXELS, 5, 2, 1600),
    inputs.COMPARER: Lesson(nets.Comparer, _comparer_loss, inputs.PAIR_PIXELS, 64, 0.8, 2000, 6),
}
