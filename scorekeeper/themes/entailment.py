"""Asks DeBERTa, tuned on plays, whether a reading is about a theme."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from scorekeeper.themes.arrays import load_arrays
from scorekeeper.themes.download import (
    DEBERTA_LAYERS,
    DEBERTA_WORDS,
    KEPT_PIECES,
    MODEL,
    ModelError,
)
from scorekeeper.themes.encoder import Floats
from scorekeeper.themes.lookup import Lookup
from vision.net import session_options

MOST_TOKENS = 40
POSITIONS = "deberta.encoder.rel_embeddings.weight"
_WORDS = "deberta.embeddings.word_embeddings.weight"
_START, _SEPARATOR, _UNKNOWN = 1, 2, 3
_LONGEST_PIECE, _UNKNOWN_COST = 20, 30.0


class Deberta:
    """The downloaded net's weights, and the spelling of text in its word pieces."""

    def __init__(self, folder: Path, pieces: Lookup) -> None:
        self._pieces = pieces
        words, layers = (MODEL.verified(part, folder) for part in (DEBERTA_WORDS, DEBERTA_LAYERS))
        # The safetensors library refuses a file with a gap in it.
        with words.open("rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            data_start = file.tell()
        del header["__metadata__"]
        self.weights: dict[str, Floats] = {}
        for name, entry in header.items():
            start, shape = data_start + entry["data_offsets"][0], entry["shape"]
            if name == _WORDS:  # Mapped, since a game reads only a few hundred of them.
                self._words = np.memmap(words, "<f2", "r", start, (KEPT_PIECES, shape[1]))
                continue
            skipped = DEBERTA_LAYERS.start
            path, offset = (words, start) if start < skipped else (layers, start - skipped)
            values = np.fromfile(path, "<f2", math.prod(shape), offset=offset)
            self.weights[name] = values.reshape(shape).astype(np.float32)

    def question(self, theme: str, play: str) -> list[int]:
        """Return the tokens that ask whether a play is about a theme."""
        room = (MOST_TOKENS - 3) // 2
        premise, hypothesis = f"{play}.", f"This is about {theme[:1].lower()}{theme[1:]}."
        premise_ids, hypothesis_ids = (self._tokens(text)[:room] for text in (premise, hypothesis))
        return [_START, *premise_ids, _SEPARATOR, *hypothesis_ids, _SEPARATOR]

    def embedded(self, questions: Sequence[list[int]]) -> tuple[Floats, NDArray[np.bool_]]:
        """Return a padded batch of questions, and which of its places are padding."""
        length = max(map(len, questions))
        ids = np.array([tokens + [0] * (length - len(tokens)) for tokens in questions])
        return np.asarray(self._words[ids], np.float32), ids == 0

    def _tokens(self, text: str) -> list[int]:
        words = re.findall(r"\s*(?:\w+|[^\w\s])", f" {text}")
        return [token for word in words for token in self._split(re.sub(r"\s+", "▁", word))]

    def _split(self, word: str) -> list[int]:
        """Return the likeliest pieces. The tokenizers library takes 140 MB to do the same."""
        best: list[tuple[float, list[int]]] = [(0.0, [])]
        for end in range(1, len(word) + 1):
            ways = [(best[-1][0] - _UNKNOWN_COST, [*best[-1][1], _UNKNOWN])]
            for start in range(max(0, end - _LONGEST_PIECE), end):
                if found := self._pieces.get(word[start:end]):
                    token, score = found.split()
                    ways.append((best[start][0] + float(score), [*best[start][1], int(token)]))
            best.append(max(ways))
        return best[-1][1]


class Entailment:
    """The shipped graph holds no weights: they are its inputs, with the shipped tuning added."""

    def __init__(self, deberta: Deberta, graph: Path, tuning: Path) -> None:
        self._deberta, options = deberta, session_options()
        options.enable_mem_pattern = False  # Inputs change size, and each size would be kept.
        try:
            self._session = onnxruntime.InferenceSession(
                graph.read_bytes(), options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise ModelError(f"{graph} is missing or damaged: install Tableside again.") from error
        for name, factors in load_arrays(tuning).items():
            weight, factors = deberta.weights[name], factors.astype(np.float32)
            weight += np.einsum("ri,rj->ij", *np.split(factors, [len(weight)], axis=1))

    def log_odds(self, theme: str, plays: Sequence[str]) -> list[float]:
        if not plays:
            return []
        questions = [self._deberta.question(theme, play) for play in plays]
        tokens, padding = self._deberta.embedded(questions)
        inputs = {"tokens": tokens, "padding": padding, **self._deberta.weights}
        return list(map(float, self._session.run(None, inputs)[0]))
