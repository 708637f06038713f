"""DeBERTa-v3's classifier in PyTorch, to tune it and to export a graph that holds no weights."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.themes.entailment import POSITIONS

_LAYERS, _HEADS, _WIDTH = 12, 6, 384
_MIDDLE = 256  # the row of no distance. Up to 128 tokens apart, each distance has its own row.
_SCALE = (3 * _WIDTH / _HEADS) ** -0.5
_EPSILON, _MASKED = 1e-7, -1e4

Tensors = Mapping[str, Tensor]


class Classifier:
    """A weight's `factors`, if it has any, are a low-rank change to it: outputs, then inputs."""

    def __init__(self, weights: Tensors, factors: Tensors) -> None:
        self._weights, self._factors = weights, factors

    def log_odds(self, tokens: Tensor, padding: Tensor) -> Tensor:
        length = tokens.shape[1]
        distances = self._weights[POSITIONS][_MIDDLE - length : _MIDDLE + length]
        distances = self._norm("deberta.encoder.LayerNorm", distances)[None]
        places, mask = torch.arange(length), padding[:, None, None] * _MASKED
        apart = (places[:, None] - places + length).expand(tokens.shape[0], _HEADS, -1, -1)
        tokens = self._norm("deberta.embeddings.LayerNorm", tokens)
        for number in range(_LAYERS):
            layer = f"deberta.encoder.layer.{number}"
            mixed = self._attend(f"{layer}.attention.self", tokens, distances, apart, mask)
            if number == _LAYERS - 1:  # Only the first token is classified.
                mixed, tokens = mixed[:, :1], tokens[:, :1]
            tokens = self._added(f"{layer}.attention.output", tokens, mixed)
            wide = functional.gelu(self._linear(f"{layer}.intermediate.dense", tokens))
            tokens = self._added(f"{layer}.output", tokens, wide)
        pooled = functional.gelu(self._linear("pooler.dense", tokens[:, 0]))
        scores = self._linear("classifier", pooled)
        return scores[:, 0] - scores[:, 1]

    def _attend(
        self, name: str, tokens: Tensor, distances: Tensor, apart: Tensor, mask: Tensor
    ) -> Tensor:
        def heads(part: str, rows: Tensor) -> Tensor:
            projected = self._linear(f"{name}.{part}_proj", rows)
            return projected.reshape(rows.shape[0], -1, _HEADS, _WIDTH // _HEADS).transpose(1, 2)

        def dots(first: Tensor, second: Tensor) -> Tensor:
            return first @ second.transpose(2, 3)

        queries, keys = heads("query", tokens), heads("key", tokens)
        scores = dots(queries, keys) + dots(queries, heads("key", distances)).gather(3, apart)
        scores = scores + dots(heads("query", distances), keys).gather(2, apart)
        mixed = (scores * _SCALE + mask).softmax(3) @ heads("value", tokens)
        return torch.reshape(mixed.transpose(1, 2), tokens.shape)

    def _added(self, name: str, tokens: Tensor, inputs: Tensor) -> Tensor:
        return self._norm(f"{name}.LayerNorm", tokens + self._linear(f"{name}.dense", inputs))

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        rows = inputs.flatten(0, -2)  # so that the graph has a Gemm, and transposes no weight
        outputs = functional.linear(rows, weight, bias)
        if (factors := self._factors.get(f"{name}.weight")) is not None:
            outputs = outputs + rows @ factors[:, len(weight) :].T @ factors[:, : len(weight)]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def _norm(self, name: str, tokens: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.layer_norm(tokens, (_WIDTH,), weight, bias, _EPSILON)


class _Graph(nn.Module):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self._names = names

    def forward(self, tokens: Tensor, padding: Tensor, *weights: Tensor) -> Tensor:
        named = dict(zip(self._names, weights, strict=True))
        return Classifier(named, {}).log_odds(tokens, padding)


def save_graph(weights: Tensors, path: Path) -> None:
    free = {0: "plays", 1: "length"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Graph([*weights]),
            (torch.zeros(2, 9, _WIDTH), torch.zeros(2, 9, dtype=torch.bool), *weights.values()),
            path,
            input_names=["tokens", "padding", *weights],
            dynamic_axes={"tokens": free, "padding": free},
            opset_version=18,
            dynamo=False,
        )
