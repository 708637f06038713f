"""The larger models that teach the word table, from the model hub."""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download

from scorekeeper.themes.encoder import Floats

MPNET = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
T5 = "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"


class Checkpoint:
    def __init__(self, model: tuple[str, str], run: Path) -> None:
        repository, revision = model
        folder = run / repository
        files = ["model.safetensors", "tokenizer.json"]
        snapshot_download(repository, revision=revision, local_dir=folder, allow_patterns=files)
        self.tokenizer = (folder / "tokenizer.json").read_text("utf-8")
        self._path = folder / "model.safetensors"
        with self._path.open("rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._body = file.tell()
        self._entries = {name: at for name, at in header.items() if at.get("dtype") == "F32"}
        self.tensor_names = list(self._entries)

    def tokens(self) -> dict[str, int]:
        listed = json.loads(self.tokenizer)["model"]["vocab"]
        if isinstance(listed, dict):
            return listed
        return {token: number for number, (token, _) in enumerate(listed)}

    def tensor(self, name: str) -> Floats:
        shape, (start, _) = self._entries[name]["shape"], self._entries[name]["data_offsets"]
        flat = np.fromfile(self._path, np.float32, np.prod(shape), offset=self._body + start)
        return flat.reshape(shape)
