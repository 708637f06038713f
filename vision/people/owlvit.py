"""OWL-ViT's image half, in NumPy, read straight from its publisher's file.

The weights are read a layer at a time and dropped again, so counting leaves a game its memory.
"""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open

from vision.arrays import Array, Picture

SIDE = 768
_PATCH, _LAYERS, _HEADS = 32, 12, 12
_CELLS = SIDE // _PATCH
_MEAN = 255 * np.array([0.48145466, 0.4578275, 0.40821073], np.float32)
_SPREAD = 255 * np.array([0.26862954, 0.26130258, 0.27577711], np.float32)
_TOWER = "owlvit.vision_model"


@dataclass(frozen=True)
class Detections:
    """One row for each patch of the picture."""

    boxes: Array  # centre x and y, width and height, as shares of the side
    chances: Array  # that the box holds what each phrase names


class OwlVit:
    def __init__(self, path: Path) -> None:
        # A memory map would keep every layer that was read among the process's pages.
        self._weights = safe_open(path, "numpy", backend="pread")

    def detect(self, frame: Picture, phrases: Array) -> Detections:
        """Score the phrases in a frame of SIDE pixels square. They are unit text embeddings."""
        tokens = self._norm(f"{_TOWER}.pre_layernorm", self._tokens(frame))
        for layer in (f"{_TOWER}.encoder.layers.{number}" for number in range(_LAYERS)):
            tokens += self._attend(f"{layer}.self_attn", self._norm(f"{layer}.layer_norm1", tokens))
            wide = self._linear(f"{layer}.mlp.fc1", self._norm(f"{layer}.layer_norm2", tokens))
            tokens += self._linear(f"{layer}.mlp.fc2", wide * _sigmoid(1.702 * wide))
        tokens = self._norm(f"{_TOWER}.post_layernorm", tokens)
        patches = self._norm("layer_norm", tokens[1:] * tokens[0])
        return Detections(self._boxes(patches), self._chances(patches, phrases))

    def _tokens(self, frame: Picture) -> Array:
        pixels = ((frame - _MEAN) / _SPREAD).reshape(_CELLS, _PATCH, _CELLS, _PATCH, 3)
        patches = pixels.transpose(0, 2, 4, 1, 3).reshape(_CELLS**2, -1)
        kernels = self._read(f"{_TOWER}.embeddings.patch_embedding.weight")
        summary = self._read(f"{_TOWER}.embeddings.class_embedding")
        tokens: Array = np.vstack([summary, patches @ kernels.reshape(len(kernels), -1).T])
        tokens += self._read(f"{_TOWER}.embeddings.position_embedding.weight")
        return tokens

    def _attend(self, name: str, tokens: Array) -> Array:
        queries, keys, values = (
            self._linear(f"{name}.{part}_proj", tokens).reshape(len(tokens), _HEADS, -1)
            for part in "qkv"
        )
        queries /= math.sqrt(queries.shape[2])
        heard = np.empty_like(values)
        for head in range(_HEADS):
            shares = queries[:, head] @ keys[:, head].T
            shares -= shares.max(axis=1, keepdims=True)
            np.exp(shares, out=shares)
            heard[:, head] = shares @ values[:, head] / shares.sum(axis=1, keepdims=True)
        return self._linear(f"{name}.out_proj", heard.reshape(tokens.shape))

    def _boxes(self, patches: Array) -> Array:
        hidden = _gelu(self._linear("box_head.dense0", patches))
        shifts = self._linear("box_head.dense2", _gelu(self._linear("box_head.dense1", hidden)))
        # Each box starts as one patch, centred on that patch's lower right corner.
        rows, cols = np.indices((_CELLS, _CELLS)).reshape(2, -1) + 1
        start = np.column_stack([cols, rows, np.ones((len(rows), 2))]) / _CELLS
        return _sigmoid(shifts + np.log(start + 1e-4) - np.log1p(1e-4 - start))

    def _chances(self, patches: Array, phrases: Array) -> Array:
        meanings = self._linear("class_head.dense0", patches)
        meanings /= np.linalg.norm(meanings, axis=1, keepdims=True) + 1e-6
        shift = self._linear("class_head.logit_shift", patches)
        scale = self._linear("class_head.logit_scale", patches)
        scale = np.maximum(scale, 0) + np.exp(np.minimum(scale, 0))
        return _sigmoid((meanings @ phrases.T + shift) * scale)

    def _linear(self, name: str, rows: Array) -> Array:
        result: Array = rows @ self._read(f"{name}.weight").T
        result += self._read(f"{name}.bias")
        return result

    def _norm(self, name: str, rows: Array) -> Array:
        result: Array = rows - rows.mean(axis=1, keepdims=True)
        result *= self._read(f"{name}.weight") / np.sqrt(result.var(axis=1, keepdims=True) + 1e-5)
        result += self._read(f"{name}.bias")
        return result

    def _read(self, name: str) -> Array:
        weights: Array = self._weights.get_tensor(name)  # type: ignore[no-untyped-call]
        return weights


def _sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(logits / 2)  # Unlike exp, this cannot overflow.
    return chances


def _gelu(values: Array) -> Array:
    result: Array = values * _sigmoid(1.5957691 * values * (1 + 0.044715 * values * values))
    return result
