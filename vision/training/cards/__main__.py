"""`python -m vision.training.cards`: from a seed to the three card models."""

import os
from collections.abc import Sequence
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.context import SpawnProcess
from pathlib import Path

import click

from vision.cards.inputs import EMBEDDER, FINDER, OUTLINER
from vision.scenes.cards.art import Art
from vision.training.cards.rendering import render

_NAMES = (FINDER, OUTLINER, EMBEDDER)
_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=8.0, type=click.FloatRange(0, min_open=True))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--art", type=_folder, help="As `gather` made it. Without it, all art is made up.")
@click.option("--start", type=_folder, help="Go on from the .npz weights in this folder.")
@click.option("--only", multiple=True, type=click.Choice(_NAMES), help="Train this net only.")
@click.option("--renderers", type=click.IntRange(1), help="Processes.  [default: the spare cores]")
def main(
    folder: Path,
    minutes: float,
    seed: int,
    art: Path | None,
    start: Path | None,
    only: tuple[str, ...],
    renderers: int | None,
) -> None:
    """Train the card models into FOLDER, on a GPU if there is one, rendering as it goes."""
    from vision.training.cards.trainer import train

    folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    spawn, supplies = get_context("spawn"), Art.in_folder(art) if art else Art()
    queues = {name: spawn.Queue(64) for name in only or _NAMES}
    feeders = [
        spawn.Process(target=render, args=(supplies, f"{seed} {number}", queues), daemon=True)
        for number in range(renderers or max(1, (os.cpu_count() or 1) - len(queues)))
    ]
    trainers = [
        spawn.Process(target=train, args=(name, queue, 60 * minutes, seed, folder, start))
        for name, queue in queues.items()
    ]
    _run(trainers, feeders)
    click.echo(f"The models are in {folder}.")


def _run(trainers: Sequence[SpawnProcess], feeders: Sequence[SpawnProcess]) -> None:
    """Until the trainers finish, or one of them fails or is left with nothing to learn from."""
    processes = [*feeders, *trainers]
    for process in processes:
        process.start()
    try:
        while any(trainer.exitcode != 0 for trainer in trainers):
            if any(t.exitcode for t in trainers) or not any(f.is_alive() for f in feeders):
                raise click.ClickException("Training failed: the cause is printed above.")
            wait([process.sentinel for process in processes if process.is_alive()], timeout=1)
    finally:
        for process in processes:
            process.terminate()


if __name__ == "__main__":
    main()
