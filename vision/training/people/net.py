"""A frozen vision transformer, with small trainable adapters and a head that marks people."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Array
from vision.people import CELLS
from vision.training.people.backbone import PATCH, PATCHES, restored

_RANK = 8
_HEAD_WIDTH = 64  # of one attention head
_FINE = CELLS // PATCHES


class Adapted(nn.Linear):
    """A frozen matrix plus a trainable one of low rank (LoRA)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.weight.requires_grad = False
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, tokens: Tensor) -> Tensor:
        return functional.linear(tokens, self.weight + self.up @ self.down, self.bias)

    def merged(self) -> nn.Linear:
        plain = nn.Linear(self.in_features, self.out_features)
        plain.load_state_dict({"weight": self.weight + self.up @ self.down, "bias": self.bias})
        return plain


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(width, 1e-6), nn.LayerNorm(width, 1e-6)
        self.ask, self.answer = Adapted(width, 3 * width), Adapted(width, width)
        self.widen, self.narrow = Adapted(width, 4 * width), Adapted(4 * width, width)
        self.gain1 = nn.Parameter(torch.ones(width), requires_grad=False)
        self.gain2 = nn.Parameter(torch.ones(width), requires_grad=False)

    def forward(self, tokens: Tensor) -> Tensor:
        asked = self.ask(self.norm1(tokens)).unflatten(2, (3, -1, _HEAD_WIDTH))
        heard = functional.scaled_dot_product_attention(*asked.permute(2, 0, 3, 1, 4))
        tokens = tokens + self.gain1 * self.answer(heard.transpose(1, 2).flatten(2))
        thought: Tensor = self.narrow(functional.gelu(self.widen(self.norm2(tokens))))
        return tokens + self.gain2 * thought


class PeopleNet(nn.Module):
    """Gives two logits for each cell: a person is marked here, and the picture is upright."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, width, PATCH, PATCH).requires_grad_(False)
        self.summary = nn.Parameter(torch.zeros(1, 1, width), requires_grad=False)
        self.places = nn.Parameter(torch.randn(PATCHES**2, width) / 50, requires_grad=False)
        self.blocks = nn.Sequential(*(Block(width) for _ in range(depth)))
        self.norm = nn.LayerNorm(width, 1e-6)
        marks = nn.Conv2d(64, 2 * _FINE**2, 3, padding=1)
        self.head = nn.Sequential(nn.Conv2d(width, 64, 1), nn.GELU(), marks, nn.PixelShuffle(_FINE))

    @classmethod
    def pretrained(cls, backbone: Mapping[str, Array]) -> "PeopleNet":
        net = cls(len(backbone["norm.bias"]), sum(name.endswith("gain1") for name in backbone))
        net.take(restored(backbone))
        return net

    def take(self, weights: Mapping[str, Array]) -> None:
        given = {name: torch.from_numpy(value) for name, value in weights.items()}
        self.load_state_dict(self.state_dict() | given)

    def trainable(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def forward(self, pictures: Tensor) -> Tensor:
        tokens = self.patches(pictures).flatten(2).transpose(1, 2) + self.places
        tokens = torch.cat([self.summary.expand(len(tokens), -1, -1), tokens], dim=1)
        grid = self.norm(self.blocks(tokens))[:, 1:].transpose(1, 2).unflatten(2, (PATCHES, -1))
        logits: Tensor = self.head(grid)
        return logits - 4  # Nearly every cell is empty, so that is where learning starts.
