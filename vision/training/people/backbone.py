"""DINOv2-small, frozen, on which the counter's head sits."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from vision.people import PATCH

_REPOSITORY, _REVISION = "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"
_WIDTH, _HEADS, _LAYERS = 384, 6, 12
_TAPPED = 8, 11  # From an earlier layer, the head would learn the look of emoji.
FEATURES = _WIDTH * len(_TAPPED)
_GRID, _KEPT_GRID = 37, 16  # of the position embeddings, as published and as shipped


class Backbone(nn.Module):
    """From one picture, in whole patches, to a map of features."""

    def __init__(self) -> None:
        super().__init__()
        self._w = load_file(hf_hub_download(_REPOSITORY, "model.safetensors", revision=_REVISION))
        for number, weight in enumerate(self._w.values()):
            self.register_buffer(f"w{number}", weight)  # Or the export could not be quantised.
        first, grid = torch.tensor_split(self._w["embeddings.position_embeddings"][0], [1])
        self._summary = self._w["embeddings.cls_token"] + first
        grid = grid.T.reshape(1, _WIDTH, _GRID, _GRID)
        self._grid = functional.interpolate(grid, _KEPT_GRID, mode="bicubic")

    def forward(self, pictures: Tensor) -> Tensor:
        patches = functional.conv2d(
            pictures, *self._pair("embeddings.patch_embeddings.projection"), stride=PATCH
        )
        rows, cols = patches.shape[2:]
        patches = patches + functional.interpolate(self._grid, (rows, cols), mode="bilinear")
        tokens, tapped = torch.cat([self._summary, patches.flatten(2).transpose(1, 2)], 1), []
        for number in range(_LAYERS):
            tokens = self._layer(f"encoder.layer.{number}", tokens)
            if number in _TAPPED:
                tapped.append(functional.layer_norm(tokens[:, 1:], [_WIDTH]))
        return torch.cat(tapped, 2).transpose(1, 2).reshape(1, FEATURES, rows, cols)

    def _layer(self, name: str, tokens: Tensor) -> Tensor:
        def linear(part: str, rows: Tensor) -> Tensor:
            return functional.linear(rows, *self._pair(f"{name}.{part}"))

        normed = functional.layer_norm(tokens, [_WIDTH], *self._pair(f"{name}.norm1"), 1e-6)
        queries, keys, values = (
            linear(f"attention.attention.{part}", normed)
            .reshape(1, -1, _HEADS, _WIDTH // _HEADS)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        shares = (queries * (_WIDTH // _HEADS) ** -0.5 @ keys.transpose(2, 3)).softmax(3)
        heard = (shares @ values).transpose(1, 2).reshape(1, -1, _WIDTH)
        gains = (self._w[f"{name}.layer_scale{n}.lambda1"] for n in (1, 2))
        tokens = tokens + next(gains) * linear("attention.output.dense", heard)
        normed = functional.layer_norm(tokens, [_WIDTH], *self._pair(f"{name}.norm2"), 1e-6)
        return tokens + next(gains) * linear("mlp.fc2", functional.gelu(linear("mlp.fc1", normed)))

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self._w[f"{name}.weight"], self._w[f"{name}.bias"]
