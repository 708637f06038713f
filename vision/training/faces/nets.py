"""The four small nets. `vision.cards.indexed.inputs` says what they take and give."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.cards.indexed.inputs import FIX, RIGHT, SPOTTER_FACTS
from vision.training.nets import layer


class Spotter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 4, 6), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 64, 2), layer(64, 64), layer(64, 48, size=1))
        self.head = nn.Sequential(layer(48, 48), *_cells(48, 2))
        self.card_head = nn.Sequential(layer(48, 48), layer(48, 48), *_cells(48, 4))

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        coarse = self.coarse(fine)
        indices = self.head(fine + functional.interpolate(coarse, scale_factor=2))
        return torch.cat([indices, self.card_head(coarse)], dim=1)


class Namer(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(*_features(), *_verdict(96 * 3 * 3, 160, RIGHT + 1))


class Checker(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(*_features(), *_verdict(96 * 4 * 4, 160, FIX.start))


class Outliner(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            *(layer(3, 16, 2, 4), layer(16, 24, 2), layer(24, 48, 2), layer(48, 48)),
            *(layer(48, 64, 2), layer(64, 48), *_verdict(48 * 4 * 4, 96, 9)),
        )


def _features() -> tuple[nn.Module, ...]:
    return (
        *(layer(3, 24, 2, 4), layer(24, 48, 2), layer(48, 48)),
        *(layer(48, 80, 2), layer(80, 80), layer(80, 96, 2)),
    )


def _cells(inputs: int, finer: int) -> tuple[nn.Module, ...]:
    return nn.Conv2d(inputs, finer**2 * SPOTTER_FACTS, 1), nn.PixelShuffle(finer)


def _verdict(inputs: int, width: int, outputs: int) -> tuple[nn.Module, ...]:
    hidden = nn.Linear(inputs, width, bias=False), nn.BatchNorm1d(width), nn.ReLU(inplace=True)
    return nn.Flatten(), *hidden, nn.Linear(width, outputs)
