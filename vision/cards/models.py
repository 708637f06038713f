"""The three shipped card nets, ready to run."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import onnxruntime

from vision.assets import MODELS
from vision.cards.inputs import EMBEDDER, FINDER, OUTLINER
from vision.tiles.models import Net


@dataclass(frozen=True)
class CardModels:
    finder: Net
    outliner: Net
    embedder: Net


@cache
def load_card_models(folder: Path = MODELS) -> CardModels:
    onnxruntime.disable_telemetry_events()
    return CardModels(*(Net(folder / f"{name}.onnx") for name in (FINDER, OUTLINER, EMBEDDER)))
