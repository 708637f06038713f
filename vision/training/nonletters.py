"""`python -m vision.training.nonletters`: teaching the letters net to doubt what is no letter."""

from pathlib import Path

import click
import torch

from vision.render.lettering import BUNDLED_FONTS
from vision.training import corpus
from vision.training.fonts import training_fonts
from vision.training.lessons import LESSONS
from vision.training.loop import Course, best_device, fit, printing
from vision.training.trainer import losses_of
from vision.training.weights import loaded, save_arrays, save_onnx

_PEAK_RATE = 1.5e-3
_ROUND = 250


@click.command(context_settings={"show_default": True})
@click.argument("weights", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", default=4000, type=click.IntRange(1))
@click.option("--steps", default=4000, type=click.IntRange(1))
@click.option("--bundled-fonts", is_flag=True, help="Do without the system fonts.")
def main(weights: Path, folder: Path, scenes: int, steps: int, bundled_fonts: bool) -> None:
    """Go on from WEIGHTS, a letters.npz, and write the net to FOLDER. Run it again to resume."""
    try:
        fonts = BUNDLED_FONTS if bundled_fonts else training_fonts()
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from error
    rendered = folder / "mixed-scenes"
    rendered.mkdir(parents=True, exist_ok=True)
    with click.progressbar(range(scenes), label="Rendering") as seeds:
        for seed in seeds:
            corpus.render(rendered, seed, fonts, mixed=seed % 2 == 0)
    paths = [corpus.scene_path(rendered, seed) for seed in range(scenes)]

    torch.set_num_threads(1)
    lesson, course = LESSONS["letters"], Course("nonletters", steps, _PEAK_RATE, _ROUND)
    net, device = loaded(lesson.net(), weights), best_device()
    losses = losses_of(net, lesson, lambda rng: corpus.load(rng.choice(paths)), device)
    fit(net, losses, course, folder, device, printing(course))
    save_arrays(net, folder / "letters.npz")
    save_onnx(net, folder / "letters.onnx", lesson.pixels, lesson.any_size)
    click.echo(f"The model is in {folder}.")


if __name__ == "__main__":
    main()
