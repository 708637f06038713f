"""`python -m vision.training`: from a seed to the three ONNX files."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import cv2

from vision.render.lettering import BUNDLED_FONTS
from vision.training import corpus
from vision.training.fonts import training_fonts
from vision.training.lessons import LESSONS
from vision.training.trainer import train

_SEEDS_PER_RUN = 1_000_000


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--scenes", default=10000, type=click.IntRange(1, _SEEDS_PER_RUN))
@click.option("--length", default=1.0, help="The share of the full number of steps to take.")
@click.option(
    "--only", multiple=True, type=click.Choice(list(LESSONS)), help="Train this net only."
)
@click.option("--bundled-fonts", is_flag=True, help="Do without the system fonts.")
@click.option("--workers", default=2, type=click.IntRange(1))
def main(
    folder: Path,
    seed: int,
    scenes: int,
    length: float,
    only: tuple[str, ...],
    bundled_fonts: bool,
    workers: int,
) -> None:
    """Render scenes into FOLDER and train the tile models there. Run it again to resume."""
    try:
        fonts = BUNDLED_FONTS if bundled_fonts else training_fonts()
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from error
    rendered = folder / "scenes"
    rendered.mkdir(parents=True, exist_ok=True)
    seeds = range(seed * _SEEDS_PER_RUN, seed * _SEEDS_PER_RUN + scenes)
    paths = [corpus.scene_path(rendered, number) for number in seeds]
    with ProcessPoolExecutor(workers, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        renders = pool.map(partial(corpus.render, rendered, fonts=fonts), seeds, chunksize=20)
        with click.progressbar(renders, scenes, label="Rendering") as progress:
            list(progress)
        runs = [
            pool.submit(
                train, name, paths, max(1, round(LESSONS[name].steps * length)), seed, folder
            )
            for name in only or LESSONS
        ]
        for run in runs:
            run.result()
    click.echo(f"The models are in {folder}.")


if __name__ == "__main__":
    main()
