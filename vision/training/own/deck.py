"""Fine-tuning on one deck: the nets that find its cards, and then those that name its pictures."""

import shutil
from pathlib import Path

from vision.assets import MODELS
from vision.cards.inputs import COMPARER, EMBEDDER, FINDER, OUTLINER
from vision.labels import MODELS_FOLDER, Plan
from vision.training.own.finding import train_finding
from vision.training.own.look_alikes import train_comparer
from vision.training.own.pictures import train_pictures
from vision.training.own.stages import Report, Stage

_NAMING = Stage(EMBEDDER, "Learning the pictures", 400, 6e-4, (0.7, 0.85))
_COMPARING = Stage(COMPARER, "Learning to tell look-alikes apart", 800, 1.2e-3, (0.85, 1))


def train_deck(plan: Plan, folder: Path, device: str, report: Report) -> None:
    if plan.all_found:
        for file in (f"{FINDER}.onnx", f"{OUTLINER}.onnx"):
            shutil.copyfile(MODELS / file, folder / MODELS_FOLDER / file)
    else:
        train_finding(plan, folder, device, report)
    if len(plan.pictures) > 1:
        train_pictures(plan, _NAMING, folder, device, report)
        train_comparer(plan, _COMPARING, folder, device, report)
