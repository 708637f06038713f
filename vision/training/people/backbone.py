"""A pretrained vision transformer's weights, under our names and at a byte for each weight."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.arrays import Array
from vision.people import SIDE

PATCH = 14
PATCHES = SIDE // PATCH  # along each side


def quantised(matrix: Array, axis: int) -> tuple[Array, Array]:
    """Bytes, and the step that they count in. Weights along `axis` share a step."""
    step = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-12) / 127
    return np.round(matrix / step).astype(np.int8), step.astype(np.float32)


def from_dinov2(weights: Mapping[str, Array]) -> dict[str, Array]:
    places = weights["embeddings.position_embeddings"][0]
    side = round(len(places) ** 0.5)
    planes = places[1:].T.reshape(-1, side, side)
    resized = [cv2.resize(p, (PATCHES, PATCHES), interpolation=cv2.INTER_CUBIC) for p in planes]
    ours = {
        "summary": weights["embeddings.cls_token"] + places[0],
        "places": np.reshape(resized, (len(planes), -1)).T,
    }
    for kind in ("weight", "bias"):
        ours[f"patches.{kind}"] = weights[f"embeddings.patch_embeddings.projection.{kind}"]
        ours[f"norm.{kind}"] = weights[f"layernorm.{kind}"]
    for index in range(sum(name.endswith("norm1.bias") for name in weights)):
        prefix = f"encoder.layer.{index}."
        block = {k.removeprefix(prefix): v for k, v in weights.items() if k.startswith(prefix)}
        ours |= {f"blocks.{index}.{name}": value for name, value in _block(block).items()}
    return ours


def restored(stored: Mapping[str, Array]) -> dict[str, Array]:
    return {
        name: (value * stored.get(f"{name}.step", 1)).astype(np.float32)
        for name, value in stored.items()
        if not name.endswith(".step")
    }


def _block(theirs: Mapping[str, Array]) -> dict[str, Array]:
    ours = {name: value for name, value in theirs.items() if name.startswith("norm")}
    ours["gain1"], ours["gain2"] = theirs["layer_scale1.lambda1"], theirs["layer_scale2.lambda1"]
    for name, parts in {
        "ask": [f"attention.attention.{part}" for part in ("query", "key", "value")],
        "answer": ["attention.output.dense"],
        "widen": ["mlp.fc1"],
        "narrow": ["mlp.fc2"],
    }.items():
        matrix = np.concatenate([theirs[f"{part}.weight"] for part in parts])
        ours[f"{name}.weight"], ours[f"{name}.weight.step"] = quantised(matrix, axis=1)
        ours[f"{name}.bias"] = np.concatenate([theirs[f"{part}.bias"] for part in parts])
    return ours
