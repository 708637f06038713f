"""The three nets of `vision.tiles.inputs`, and the one that compares two pictures."""

from torch import Tensor, nn
from torch.nn import functional

from vision.motion.inputs import CHANNELS
from vision.tiles.inputs import CROP_PIXELS, SYMBOLS, Content


def layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - stride + 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """A picture to two heat maps of logits: the centres of squares, and the centres of tiles."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 2, 4), layer(16, 24, 2), layer(24, 24))
        self.middle = nn.Sequential(layer(24, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(
            layer(48, 64, 2), layer(64, 64), layer(64, 64), layer(64, 48, size=1)
        )
        self.merge = nn.Sequential(layer(48, 48), layer(48, 24, size=1))
        logits = nn.Conv2d(16, 2, 3, padding=1)
        self.head = nn.Sequential(layer(24, 16), logits)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        heat: Tensor = self.head(fine + functional.interpolate(middle, scale_factor=2))
        return heat - 3


class _Compare(nn.Module):
    """Lets each square look at its neighbours, and then at every other square.

    A blank is told from an empty square by looking like this set's lettered tiles.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.neighbours = layer(width, width)
        self.norm = nn.BatchNorm2d(width)
        self.ask = nn.Conv2d(width, 3 * width, 1)
        self.mix = nn.Sequential(layer(width, 2 * width, size=1), nn.Conv2d(2 * width, width, 1))
        self.answer = nn.Conv2d(width, width, 1)

    def forward(self, squares: Tensor) -> Tensor:
        squares = squares + self.neighbours(squares)
        heads = self.ask(self.norm(squares)).flatten(2).unflatten(1, (12, -1)).transpose(2, 3)
        query, key, value = heads.contiguous().chunk(3, dim=1)
        heard = functional.scaled_dot_product_attention(query, key, value)
        squares = squares + self.answer(heard.transpose(2, 3).reshape(squares.shape))
        mixed: Tensor = squares + self.mix(squares)
        return mixed


class Squares(nn.Sequential):
    """A straightened board to each square's `Content` logits, and its tile's offset (x, y)."""

    def __init__(self) -> None:
        super().__init__(
            layer(3, 16, 2, 4),
            layer(16, 32, 2),
            layer(32, 32),
            layer(32, 48, 2),
            layer(48, 48),
            layer(48, 64, 3),
            _Compare(64),
            _Compare(64),
            layer(64, 64),
            nn.Conv2d(64, len(Content) + 2, 1),
        )


class Letters(nn.Sequential):
    """A tile's crop to logits for `SYMBOLS`, and a last one for whether it stands upright."""

    def __init__(self) -> None:
        super().__init__(
            layer(3, 24, 2, 4),
            layer(24, 48, 2),
            layer(48, 48),
            layer(48, 80, 2),
            layer(80, 80),
            nn.Flatten(),
            nn.Linear(80 * (CROP_PIXELS // 8) ** 2, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, len(SYMBOLS) + 1),
        )


class PairNet(nn.Module):
    """A small U-Net for `vision.motion.inputs.pair`. Its head gets 32 maps, a quarter the size."""

    def __init__(self, *head: nn.Module) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(CHANNELS, 16, 2, 4), layer(16, 32, 2), layer(32, 32))
        self.middle = nn.Sequential(layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 48, 2), layer(48, 48), layer(48, 48))
        self.merge = nn.Sequential(layer(48, 48), layer(48, 32, size=1))
        self.head = nn.Sequential(layer(32, 32), *head)

    def forward(self, pairs: Tensor) -> Tensor:
        fine = self.fine(pairs)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        maps: Tensor = self.head(fine + functional.interpolate(middle, scale_factor=2))
        return maps
