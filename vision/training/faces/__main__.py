"""`python -m vision.training.faces`: from a seed to the four ONNX files."""

from dataclasses import replace
from pathlib import Path

import click

from vision.render.cards.art import Art
from vision.render.faces.published import DECKS, Published
from vision.training.faces import corpus
from vision.training.faces.lessons import LESSONS
from vision.training.faces.trainer import train
from vision.training.fonts import training_fonts

_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--scenes", default=14_000, type=click.IntRange(4))
@click.option("--length", default=1.0, help="The share of the full number of steps to take.")
@click.option(
    "--only", multiple=True, type=click.Choice(list(LESSONS)), help="Train this net only."
)
@click.option("--bundled-art", is_flag=True, help="Do without the system's fonts and decks.")
@click.option("--art", "pictures", type=_folder, help="Drawings and photos, as `gather` made it.")
@click.option("--start", type=_folder, help="Go on from the .npz weights in this folder.")
def main(
    folder: Path,
    seed: int,
    scenes: int,
    length: float,
    only: tuple[str, ...],
    bundled_art: bool,
    pictures: Path | None,
    start: Path | None,
) -> None:
    """Render scenes into FOLDER and train the face models there. Run it again to resume."""
    try:
        art = Art.in_folder(pictures) if pictures else Art()
        art = art if bundled_art else replace(art, fonts=training_fonts())
        published = [] if bundled_art else [Published.load(name) for name in DECKS]
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from error
    rendered = corpus.render(folder / "scenes", scenes, seed, art, published)
    for name in only or LESSONS:
        train(name, rendered, max(1, round(LESSONS[name].steps * length)), seed, folder, start)
    click.echo(f"The models are in {folder}.")


if __name__ == "__main__":
    main()
