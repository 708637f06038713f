"""The four nets that read playing cards and Uno cards, ready to run."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.assets import MODELS
from vision.cards.indexed.inputs import CHECKER, NAMER, OUTLINER, SPOTTER
from vision.net import Net


@dataclass(frozen=True)
class FaceModels:
    spotter: Net
    namer: Net
    outliner: Net
    checker: Net


@cache
def load_face_models(folder: Path = MODELS) -> FaceModels:
    names = SPOTTER, NAMER, OUTLINER, CHECKER
    return FaceModels(*(Net(folder / f"{name}.onnx") for name in names))
