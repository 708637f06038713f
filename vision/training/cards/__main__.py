"""`python -m vision.training.cards`: from a seed to the four card models."""

from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import cv2

from vision.cards.inputs import COMPARER, EMBEDDER, FINDER, OUTLINER
from vision.render.cards.art import Art
from vision.render.rng import Rng
from vision.training.cards.samples import Samples, from_a_deal, from_a_deck
from vision.training.cards.twins import from_twins

_NAMES = (FINDER, OUTLINER, EMBEDDER, COMPARER)
_RENDERERS = {EMBEDDER: from_a_deck, COMPARER: from_twins}
_PEAK_RATE = 4e-3
_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--length", default=1.0, help="The share of the full number of steps to take.")
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--art", type=_folder, help="As `gather` made it. Without it, all art is made up.")
@click.option("--start", type=_folder, help="Go on from the .npz weights in this folder.")
@click.option("--only", multiple=True, type=click.Choice(_NAMES), help="Train this net only.")
@click.option("--renderers", default=2, type=click.IntRange(1), help="Processes.")
def main(
    folder: Path,
    length: float,
    seed: int,
    art: Path | None,
    start: Path | None,
    only: tuple[str, ...],
    renderers: int,
) -> None:
    """Train the card models into FOLDER, on a GPU if there is one. Run it again to resume."""
    # The renderers import this module, and have no use for PyTorch.
    import torch

    from vision.training.cards import trainer
    from vision.training.cards.lessons import LESSONS
    from vision.training.loop import Course, best_device, fit, printing
    from vision.training.weights import save_arrays

    folder.mkdir(parents=True, exist_ok=True)
    supplies, device = Art.in_folder(art) if art else Art(), best_device()
    with ProcessPoolExecutor(renderers, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        for name in only or _NAMES:
            lesson = LESSONS[name]
            steps = max(1, round(lesson.steps * length))
            course = Course(name, steps, _PEAK_RATE / (2 if start else 1), trainer.ROUND, seed)
            torch.manual_seed(seed)
            net = trainer.load(name, start) if start else lesson.net()
            count = max(2, round(lesson.renderings * min(steps, trainer.ROUND)))
            losses = trainer.losses_of(
                net, name, partial(_supply, pool, name, supplies, count), device
            )
            fit(net, losses, course, folder, device, printing(course))
            # Half precision halves the file. The ONNX file is made from it, so that the two agree.
            save_arrays(net, folder / f"{name}.npz", half=True)
            trainer.export(name, trainer.load(name, folder), folder)
    click.echo(f"The models are in {folder}.")


def _supply(pool: Executor, name: str, art: Art, count: int, rng: Rng) -> Iterator[Samples]:
    render = partial(_RENDERERS.get(name, from_a_deal), art)
    made = pool.map(render, [Rng(rng.getrandbits(64)) for _ in range(count)], chunksize=5)
    return (samples[name] for samples in made if name in samples)


if __name__ == "__main__":
    main()
