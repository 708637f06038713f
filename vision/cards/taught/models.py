"""The four shipped card nets, ready to run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.arrays import Array
from vision.assets import MODELS
from vision.cards.inputs import COMPARER, EMBEDDER, FINDER, OUTLINER
from vision.net import Net


@dataclass(frozen=True)
class CardModels:
    finder: Callable[[Array], Array]  # a `Net`, or a `ForeignFinder`
    outliner: Net
    embedder: Net
    comparer: Net


@cache
def load_card_models(folder: Path = MODELS) -> CardModels:
    names = FINDER, OUTLINER, EMBEDDER, COMPARER
    return CardModels(*(Net(folder / f"{name}.onnx") for name in names))
