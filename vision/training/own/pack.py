"""Fine-tuning the nets that read corners on one odd pack."""

from functools import cache
from pathlib import Path

from vision.assets import MODELS
from vision.cards.indexed.inputs import CHECKER, NAMER, SPOTTER
from vision.cards.indexed.models import load_face_models
from vision.cards.taught.naming import Snapshot
from vision.labels import MODELS_FOLDER, Plan
from vision.render.faces.deals import Deal
from vision.render.faces.odd import OddPack
from vision.render.rng import Rng
from vision.training.faces import trainer
from vision.training.faces.corpus import with_lures
from vision.training.faces.lessons import LESSONS
from vision.training.loop import fit
from vision.training.own.stages import Report, Stage
from vision.training.weights import loaded

_STAGES = (
    Stage(SPOTTER, "Learning to find the corners", 350, 1.5e-3, (0, 0.3)),
    Stage(NAMER, "Learning the corners", 800, 2.5e-3, (0.3, 0.75)),
    Stage(CHECKER, "Learning the faces", 450, 2.5e-3, (0.75, 1)),
)
_SCENES, _ROUND = 600, 50


def train_pack(plan: Plan, folder: Path, device: str, report: Report) -> None:
    pack = OddPack(
        {name: [Snapshot(jpeg).picture for jpeg in jpegs] for name, jpegs in plan.pack.items()}
    )
    scenes = max(4, round(_SCENES * min(plan.length, 1)))

    @cache
    def scene(number: int) -> Deal:
        return with_lures(pack.deal(Rng(number)), load_face_models().spotter)

    def draw(rng: Rng) -> Deal:
        return scene(rng.randrange(scenes))

    for stage in _STAGES:
        net = loaded(LESSONS[stage.net].net(), MODELS / f"{stage.net}.npz")
        course = stage.course(plan.length, _ROUND)
        losses = trainer.losses_of(net, stage.net, draw, device)
        fit(net, losses, course, folder, device, stage.reporter(course, report))
        trainer.export(stage.net, net, folder / MODELS_FOLDER)
