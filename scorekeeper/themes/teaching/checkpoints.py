"""The larger models that teach the word table, from the model hub."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from scorekeeper.themes.download import DEBERTA_WORDS
from scorekeeper.themes.encoder import Floats


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str

    def tokens(self) -> dict[str, int]:
        return Tokenizer.from_file(self._file("tokenizer.json")).compile().get_vocab()

    def pieces(self) -> list[tuple[str, float]]:
        """Return a unigram tokenizer's pieces, each with its log probability."""
        saved = json.loads(Path(self._file("tokenizer.json")).read_bytes())
        return [(piece, score) for piece, score in saved["model"]["vocab"]]

    def tensor(self, name: str) -> Floats:
        file = safe_open(self._file("model.safetensors"), "numpy")
        weights: Floats = file.get_tensor(name)  # type: ignore[no-untyped-call]
        return weights

    def encode(self, python: Path, words: list[str]) -> Floats:
        """Return each word's embedding, made by a Python that has sentence-transformers."""
        with tempfile.TemporaryDirectory() as folder:
            script, output = Path(__file__).with_name("teacher.py"), Path(folder, "vectors.npy")
            command = [python, "-I", script, self.repository, self.revision, output]
            subprocess.run(list(map(str, command)), input="\n".join(words), text=True, check=True)
            vectors: Floats = np.load(output)
        return vectors

    def _file(self, name: str) -> str:
        return hf_hub_download(self.repository, name, revision=self.revision)


MPNET = Checkpoint(
    "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
)
T5 = Checkpoint("google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2")
DEBERTA = Checkpoint(DEBERTA_WORDS.repository, DEBERTA_WORDS.revision)
MULTILINGUAL = Checkpoint(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
