"""Embeds any text as a unit vector, with the downloaded sentence encoder."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from scorekeeper.themes.download import MODEL, NET, TOKENIZER
from vision.net import session_options

Floats = NDArray[np.float32]
_MOST_TOKENS = 32


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


class Encoder:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_str(MODEL.verified(TOKENIZER, folder).read_text("utf-8"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = session_options()
        options.enable_mem_pattern = False  # Inputs change size, and each size would be kept.
        self._session = onnxruntime.InferenceSession(
            MODEL.verified(NET, folder), options, ["CPUExecutionProvider"]
        )

    def encode(self, text: str) -> Floats:
        """Embed one text. In a batch, quantisation would let each text affect the others."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return unit(self._session.run(None, inputs)[0][0].mean(axis=0))
