"""Teaching the net to put one mark on each person, and judging it on unseen art."""

import time
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from vision.arrays import Array
from vision.people import sight, turned
from vision.scenes.dice import Dice
from vision.tiles.inputs import as_batch
from vision.training.people.art import Art
from vision.training.people.net import PeopleNet
from vision.training.people.scenes import MOST_ROLES, compose

_MOST_IN_A_CUTOUT = 4
_THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)

Example = tuple[Array, Array, Array, bool]  # picture, owners, people by owner, upright


class Scenes(Dataset[Example]):
    def __init__(self, art: Art, seed: int) -> None:
        self._art, self._seed = art, seed

    def __getitem__(self, index: int) -> Example:
        dice = Dice(f"people {self._seed} {index}")
        scene, turns = compose(self._art, dice), dice.choice([0, 0, 0, 1, 2, 3])
        picture = as_batch(np.rot90(scene.frame, turns)[None])[0].astype(np.float16)
        return picture, np.rot90(scene.owners, turns).copy(), scene.people, turns == 0


def train(
    net: PeopleNet,
    scenes: Scenes,
    *,
    steps: int,
    minutes: float,
    batch: int,
    rate: float,
    workers: int,
) -> Iterator[str]:
    """Trains `net` in place, giving a line of progress now and then."""
    device = next(net.parameters()).device
    on_gpu = device.type == "cuda"
    optimiser = torch.optim.AdamW(net.trainable().values(), weight_decay=0.05, fused=True)
    cv2.setNumThreads(0)
    loader = DataLoader(
        scenes, batch, sampler=range(steps * batch), num_workers=workers, pin_memory=on_gpu
    )
    began, losses = time.monotonic(), []
    for step, example in enumerate(loader, 1):
        pictures, *labels = (part.to(device, non_blocking=True) for part in example)
        with torch.autocast(device.type, torch.bfloat16, enabled=on_gpu):
            outputs = net(pictures.float())
        error = loss(outputs.float(), *labels)
        optimiser.zero_grad()
        error.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(net.trainable().values(), 1)
        took = time.monotonic() - began
        share = min(1, max(step / steps, took / 60 / minutes))
        optimiser.param_groups[0]["lr"] = rate * min(share / 0.04, 1, (1.01 - share) / 0.7)
        optimiser.step()
        losses.append(error.detach())
        if step % 250 == 0 or share == 1:
            mean = torch.stack(losses[-250:]).mean()
            yield f"people: step {step} of {steps}, loss {mean:.3f}, {took:.0f} s"
        if share == 1:
            return


def loss(outputs: Tensor, owners: Tensor, people: Tensor, upright: Tensor) -> Tensor:
    logits = outputs[:, 0]
    marks = _best_marks(logits.detach(), owners, people)
    # A cell beside a mark is nearly right, and can never be counted as well as the mark.
    beside = functional.max_pool2d(marks, 3, 1, 1) - marks
    missed = -functional.logsigmoid(logits) * marks
    invented = -functional.logsigmoid(-logits) * (1 - marks - 0.95 * beside) * logits.sigmoid()
    weight = 1 / people.sum(1).clamp(min=1).sqrt()
    turn = functional.binary_cross_entropy_with_logits(outputs[:, 1].mean((1, 2)), upright.float())
    return ((missed + invented).sum((1, 2)) * weight).mean() + 0.2 * turn


def _best_marks(logits: Tensor, owners: Tensor, people: Tensor) -> Tensor:
    """Labels say how many people a cutout shows but not where, so the net's best peaks stand in.

    Puppets' faces are known, which draws the other marks to faces too.
    """
    ranking = logits + 100 * (logits == functional.max_pool2d(logits, 3, 1, 1))
    owned = owners.flatten(1)[:, None] == torch.arange(MOST_ROLES, device=owners.device)[:, None]
    best, cells = torch.where(owned, ranking.flatten(1)[:, None], -torch.inf).topk(
        _MOST_IN_A_CUTOUT
    )
    wanted = torch.arange(_MOST_IN_A_CUTOUT, device=owners.device) < people[..., None]
    chosen = (wanted & best.isfinite()).flatten(1).float()
    marks = torch.zeros_like(logits).flatten(1).scatter_add(1, cells.flatten(1), chosen)
    return marks.view_as(logits)


@torch.no_grad()
def judge(net: PeopleNet, art: Art, count: int) -> Iterator[str]:
    """The share of scenes counted exactly, at each threshold."""
    device = next(net.parameters()).device
    truths, scores = [], []
    for index in range(count):
        scene = compose(art, Dice(f"held out {index}"))
        outputs = net(torch.from_numpy(as_batch(turned(scene.frame))).to(device))
        truths.append(scene.people.sum())
        scores.append(sight(outputs.cpu().numpy()).scores)
    kinds = np.minimum(truths, 2)
    for threshold in _THRESHOLDS:
        right = (np.array(scores) > threshold).sum(axis=1) == truths
        shares = [
            f"{name} {right[kinds == kind].mean():.1%}"
            for kind, name in enumerate(["nobody", "one", "more"])
            if kind in kinds
        ]
        yield f"threshold {threshold:.2f}: {', '.join(shares)}"
