"""The four card nets. `vision.cards.inputs` says what they take and give."""

import os
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.cards.inputs import EMBEDDING, OUTLINE_MARGIN, OUTLINE_PIXELS
from vision.training.nets import layer

FINDER_RECIPE = Path(__file__).with_name("finder.yaml")


def finder() -> nn.Module:
    # Unasked, Ultralytics sends analytics, installs packages and saves settings beside the user's.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
    with tempfile.TemporaryDirectory() as settings:
        os.environ["YOLO_CONFIG_DIR"] = settings
        from ultralytics.cfg import get_cfg
        from ultralytics.nn.tasks import OBBModel

    model: Any = OBBModel(str(FINDER_RECIPE), verbose=False)  # type: ignore[no-untyped-call, unused-ignore]
    model.args = get_cfg(overrides={"cls": 1.5})
    assert isinstance(model, nn.Module)
    return model


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.inner = nn.Sequential(layer(width, width), layer(width, width)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.inner(features))


class Outliner(nn.Module):
    """A rough cut of a card to its true corners, how it is covered, and which side is up."""

    cells: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 32), layer(32, 48, 2), _Residual(48)
        )
        self.middle = nn.Sequential(layer(48, 80, 2), _Residual(80))
        self.coarse = nn.Sequential(layer(80, 112, 2), _Residual(112), layer(112, 80, size=1))
        self.merge = nn.Sequential(layer(80, 80), layer(80, 48, size=1))
        self.corners = nn.Sequential(_Residual(48), nn.Conv2d(48, 12, 1))
        self.facts = nn.Sequential(
            nn.Flatten(), nn.Linear(80 * 16, 96), nn.ReLU(), nn.Linear(96, 11)
        )
        across = OUTLINE_PIXELS // 8
        steps = (torch.arange(across) + 0.5) / across * (1 + 2 * OUTLINE_MARGIN) - OUTLINE_MARGIN
        cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy")).flatten(1)
        self.register_buffer("cells", cells, persistent=False)

    def forward(self, pictures: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        """In training it also gives the logarithm of each cell's share of each vote."""
        fine = self.fine(pictures)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        middle = self.merge(middle + functional.interpolate(coarse, scale_factor=2))
        maps = self.corners(fine + functional.interpolate(middle, scale_factor=2))
        # Each cell votes for where each corner is, and says how much its vote should count.
        votes = maps.float().flatten(2).unflatten(1, (4, 3))
        weights = votes[:, :, :1].log_softmax(-1)
        corners = (weights.exp() * (self.cells + 0.1 * votes[:, :, 1:])).sum(-1)
        facts = self.facts(coarse).float()
        quarters = torch.cat([corners, facts[:, :8].unflatten(1, (4, 2))], dim=2)
        output = torch.cat([quarters.flatten(1), facts[:, 8:]], dim=1)
        return (output, weights[:, :, 0]) if self.training else output


class Embedder(nn.Module):
    """A view of a picture to a unit vector, near those of other views of it the same way up."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(layer(3, 24, 2, 4), layer(24, 48, 2), _Residual(48)),
            *(layer(48, 80, 2), _Residual(80)),
            *(layer(80, 128, 2), _Residual(128)),
            *(layer(128, 160, 2), nn.Flatten(), nn.Linear(160 * 9, EMBEDDING + 4)),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        vectors, turns = self.layers(pictures).float().split([EMBEDDING, 4], dim=1)
        return torch.cat([functional.normalize(vectors, dim=1), turns], dim=1)


class Comparer(nn.Module):
    """Two views, one laid over the other, to a logit for their being of different pictures."""

    def __init__(self) -> None:
        super().__init__()
        self.each = nn.Sequential(layer(3, 20, 2, 4))
        self.both = nn.Sequential(
            layer(60, 32, size=1), layer(32, 40, 2), layer(40, 48, 2), layer(48, 48)
        )
        self.verdict = nn.Sequential(nn.Linear(96, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, pairs: Tensor) -> Tensor:
        first, second = (
            self.each(view / (view.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.05))
            for view in (pairs[:, :3], pairs[:, 3:])
        )
        maps = self.both(torch.cat([first, second, (first - second).abs()], dim=1))
        logits: Tensor = self.verdict(torch.cat([maps.amax((2, 3)), maps.mean((2, 3))], dim=1))
        return logits
