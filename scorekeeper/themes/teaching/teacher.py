"""all-mpnet-base-v2, run in NumPy: transformers cannot share an environment with Tableside."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rich.progress import track
from tokenizers import Tokenizer

from scorekeeper.themes.encoder import Floats
from scorekeeper.themes.teaching.checkpoints import Checkpoint

_LAYERS, _HEADS, _WIDTH = 12, 12, 768
_MOST_TOKENS = 8  # Up to here, each distance between tokens has a bias of its own.
_BATCH = 128


class Teacher:
    def __init__(self, checkpoint: Checkpoint) -> None:
        tokenizer = Tokenizer.from_str(checkpoint.tokenizer)
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self._weights = {name: checkpoint.tensor(name) for name in checkpoint.tensor_names}

    def encode(self, words: Sequence[str]) -> Floats:
        rows = [self._tokenizer.encode(word).ids for word in words]
        rows = [[*row[:-1][: _MOST_TOKENS - 1], row[-1]] for row in rows]
        by_length = defaultdict(list)
        for number, row in enumerate(rows):
            by_length[len(row)].append(number)
        batches = [
            alike[start : start + _BATCH]
            for alike in by_length.values()
            for start in range(0, len(alike), _BATCH)
        ]
        vectors = np.zeros((len(words), _WIDTH), np.float32)
        for batch in track(batches, "Asking the teacher"):
            vectors[batch] = self._states([rows[number] for number in batch]).mean(axis=1)
        return vectors

    def _states(self, ids: list[list[int]]) -> Floats:
        places = np.arange(len(ids[0]))
        ahead = places[None] - places[:, None]
        bias = self._weights["encoder.relative_attention_bias.weight"][
            abs(ahead) + 16 * (ahead > 0)
        ]
        x = self._weights["embeddings.word_embeddings.weight"][np.array(ids)]
        x = self._norm(x + self._weights["embeddings.position_embeddings.weight"][places + 2])
        for number in range(_LAYERS):
            layer = f"encoder.layer.{number}"
            attended = self._attend(x, bias.transpose(2, 0, 1), f"{layer}.attention.attn")
            x = self._norm(x + attended, f"{layer}.attention")
            inner = self._dense(x, f"{layer}.intermediate.dense")
            inner *= 0.5 + 0.5 * np.tanh(inner * (0.7978846 + 0.0356774 * inner * inner))  # GELU
            x = self._norm(x + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        return x

    def _attend(self, x: Floats, bias: Floats, name: str) -> Floats:
        query, key, value = (
            self._dense(x, f"{name}.{role}").reshape(*x.shape[:2], _HEADS, -1).swapaxes(1, 2)
            for role in "qkv"
        )
        scores = query @ key.swapaxes(2, 3) / (_WIDTH / _HEADS) ** 0.5 + bias
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed = shares / shares.sum(axis=-1, keepdims=True) @ value
        return self._dense(mixed.swapaxes(1, 2).reshape(x.shape), f"{name}.o")

    def _dense(self, x: Floats, name: str) -> Floats:
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T
        return (flat + self._weights[f"{name}.bias"]).reshape(*x.shape[:2], -1)

    def _norm(self, x: Floats, name: str = "embeddings") -> Floats:
        x = (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        scaled: Floats = x * gain + bias
        return scaled
