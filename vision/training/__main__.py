"""`python -m vision.training`: from a seed to the three ONNX files."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import cv2

from vision.training import corpus
from vision.training.fonts import fonts_option
from vision.training.lessons import LESSONS
from vision.training.loop import Course
from vision.training.trainer import ROUND, train

_SEEDS_PER_RUN = 1_000_000
_PEAK_RATE, _RATE_TO_GO_ON = 5e-3, 1.2e-3
_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--scenes", default=10000, type=click.IntRange(1, _SEEDS_PER_RUN))
@click.option("--length", default=1.0, help="The share of the full number of steps to take.")
@click.option(
    "--only", multiple=True, type=click.Choice(list(LESSONS)), help="Train this net only."
)
@click.option("--start", type=_folder, help="Go on from the .npz weights in this folder.")
@fonts_option
@click.option("--workers", default=2, type=click.IntRange(1))
def main(
    folder: Path,
    seed: int,
    scenes: int,
    length: float,
    only: tuple[str, ...],
    start: Path | None,
    fonts: tuple[Path, ...],
    workers: int,
) -> None:
    """Render scenes into FOLDER and train the tile models there. Run it again to resume."""
    seeds = range(seed * _SEEDS_PER_RUN, seed * _SEEDS_PER_RUN + scenes)
    render, runs = partial(corpus.render, folder / "scenes", fonts=fonts), []
    with ProcessPoolExecutor(workers, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        renders = pool.map(render, seeds, chunksize=20)
        with click.progressbar(renders, scenes, label="Rendering") as progress:
            paths = list(progress)
        for name in only or LESSONS:
            steps = max(1, round(LESSONS[name].steps * length))
            course = Course(name, steps, _RATE_TO_GO_ON if start else _PEAK_RATE, ROUND, seed)
            weights = start and start / f"{name}.npz"
            runs.append(pool.submit(train, name, paths, course, folder, weights))
        for run in runs:
            run.result()
    click.echo(f"The models are in {folder}.")


if __name__ == "__main__":
    main()
