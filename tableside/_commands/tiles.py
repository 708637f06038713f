"""`read` and `score`."""

from pathlib import Path

import click

from tableside._commands.shared import any_path, json_flag, report
from tableside._printing import reading_text, turn_text

_annotate = click.option(
    "--annotate",
    type=any_path,
    help="Save the picture with the reading drawn on it: a folder, or a .jpg or .png name.",
)


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=any_path)
@json_flag
@_annotate
def read(photos: tuple[Path, ...], as_json: bool, annotate: Path | None) -> None:
    """Print the tiles in each photo."""
    from tableside._reports import readings

    report(readings(photos, annotate), as_json, reading_text, "rows")


@click.command()
@click.argument("inputs", metavar="PHOTO... | VIDEO", nargs=-1, required=True, type=any_path)
@json_flag
@_annotate
def score(inputs: tuple[Path, ...], as_json: bool, annotate: Path | None) -> None:
    """Score a game from a photo after each turn, or from a video."""
    from tableside._reports import scores

    report(scores(inputs, annotate), as_json, turn_text, "added")


COMMANDS = (read, score)
