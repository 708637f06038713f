"""`python -m vision.training.nonletters`: teaching the letters net to doubt what is no letter."""

from pathlib import Path

import click

from vision.training import corpus
from vision.training.fonts import fonts_option
from vision.training.loop import Course
from vision.training.trainer import ROUND, train

_PEAK_RATE = 1.5e-3


@click.command(context_settings={"show_default": True})
@click.argument("weights", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", default=4000, type=click.IntRange(1))
@click.option("--steps", default=4000, type=click.IntRange(1))
@fonts_option
def main(weights: Path, folder: Path, scenes: int, steps: int, fonts: tuple[Path, ...]) -> None:
    """Go on from WEIGHTS, a letters.npz, and write the net to FOLDER. Run it again to resume."""
    rendered = folder / "mixed-scenes"
    with click.progressbar(range(scenes), label="Rendering") as seeds:
        paths = [corpus.render(rendered, seed, fonts, mixed=seed % 2 == 0) for seed in seeds]
    train("letters", paths, Course("nonletters", steps, _PEAK_RATE, ROUND), folder, weights)
    click.echo(f"The model is in {folder}.")


if __name__ == "__main__":
    main()
