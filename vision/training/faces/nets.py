"""The three small nets. `vision.cards.indexed.inputs` says what they take and give."""

from torch import Tensor, nn
from torch.nn import functional

from vision.cards.indexed.inputs import RIGHT
from vision.training.nets import layer


class Spotter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 4, 6), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 64, 2), layer(64, 64), layer(64, 48, size=1))
        self.head = nn.Sequential(layer(48, 48), nn.Conv2d(48, 4 * 6, 1), nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        cells: Tensor = self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2))
        return cells


class Namer(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            *(layer(3, 24, 2, 4), layer(24, 48, 2), layer(48, 48), layer(48, 80, 2)),
            *(layer(80, 80), layer(80, 96, 2), *_verdict(96 * 3 * 3, 160, RIGHT + 1)),
        )


class Outliner(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            *(layer(3, 16, 2, 4), layer(16, 24, 2), layer(24, 48, 2), layer(48, 48)),
            *(layer(48, 64, 2), layer(64, 48), *_verdict(48 * 4 * 4, 96, 9)),
        )


def _verdict(inputs: int, width: int, outputs: int) -> tuple[nn.Module, ...]:
    hidden = nn.Linear(inputs, width, bias=False), nn.BatchNorm1d(width), nn.ReLU(inplace=True)
    return nn.Flatten(), *hidden, nn.Linear(width, outputs)
