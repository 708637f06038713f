"""The part of the counter that is trained: from the backbone's features to its maps."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.people import PERSON, SIDES, TURNS
from vision.training.people.backbone import FEATURES
from vision.training.people.scenes import TURN_SHARES

_WIDTH = 64
_NEAR_MIDDLE = 0.2  # of a box's side, the spread of a person's peak


class Head(nn.Module):
    """`vision.people` says what it gives."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Dropout2d(0.25), nn.Conv2d(FEATURES, _WIDTH, 1))
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.GELU(),
                nn.Conv2d(_WIDTH, _WIDTH, 3, padding=reach, dilation=reach, bias=False),
                nn.GroupNorm(4, _WIDTH),
            )
            for reach in (1, 2, 4, 1)
        )
        self.turns = nn.Conv2d(_WIDTH, 4, 1)
        self.cells = nn.Conv2d(_WIDTH, 4 * TURNS.start, 1)  # A patch has four.

    def forward(self, features: Tensor) -> Tensor:
        maps = self.narrow(features)
        for block in self.blocks:
            maps = maps + 0.5 * block(maps)
        maps = functional.gelu(maps)
        cells = functional.pixel_shuffle(self.cells(maps), 2)
        turns = self.turns(maps.mean(dim=(2, 3), keepdim=True))
        return torch.cat([cells, turns + torch.zeros_like(cells[:, :1])], dim=1)


def loss(maps: Tensor, people: Tensor, turns: int) -> Tensor:
    """Return the loss of one picture's maps, given its boxes as shares."""
    # With the scenes' own odds added, the net's logits start from even ones.
    logits = maps[TURNS, 0, 0] + torch.tensor(TURN_SHARES).log()
    turned = functional.cross_entropy(logits, torch.tensor(turns))
    rows, cols = maps.shape[1:]
    peaks, misplaced = torch.zeros(rows, cols), torch.zeros(())
    if len(people):
        boxes = (people * torch.tensor([cols, rows] * 2))[..., None, None]
        cells = torch.stack(torch.meshgrid(torch.arange(cols), torch.arange(rows), indexing="xy"))
        sides = torch.cat([cells + 0.5 - boxes[:, :2], boxes[:, 2:] - cells - 0.5], dim=1)
        spread = ((boxes[:, 2:] - boxes[:, :2]) * _NEAR_MIDDLE).clamp(min=0.7)
        each = (-((sides[:, :2] - sides[:, 2:]) / 2 / spread).square().sum(dim=1) / 2).exp()
        peaks, nearest = each.max(dim=0)
        wanted = sides.clamp(min=0.2).log().gather(0, nearest.expand(1, 4, rows, cols))[0]
        # A small person counts for as much as a large one.
        weights = (each.square() / each.square().sum(dim=(1, 2), keepdim=True)).amax(dim=0)
        misplaced = ((maps[SIDES] - wanted).abs().mean(dim=0) * weights).sum()
    else:
        weights = peaks
    missed = functional.binary_cross_entropy_with_logits(maps[PERSON], peaks, reduction="none")
    focus = (maps[PERSON].sigmoid() - peaks).square()
    return (missed * focus * (0.1 + 3 * weights)).sum() + 0.7 * misplaced + 0.3 * turned
