"""`read` and `score`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside._commands.shared import any_path, json_flag, photos_argument, report
from tableside._printing import reading_text, turn_text
from tableside._shell_order import in_game_order, may_be_in_shell_order

if TYPE_CHECKING:
    from vision.tiles.models import Models

_annotate = click.option(
    "--annotate",
    type=any_path,
    help="Save the picture with the reading drawn on it: a folder, or a .jpg or .png name.",
)
_tiles = click.option("--tiles", metavar="NAME", help="Read with this tile set's own models.")


def _models(name: str | None) -> "Models":
    from scorekeeper.retraining.tile_sets import TileSets
    from scorekeeper.storage.home import home
    from vision.tiles.models import load_models

    return load_models() if name is None else TileSets(home() / "tiles").open(name).models()


@click.command()
@photos_argument()
@json_flag
@_annotate
@_tiles
def read(photos: tuple[Path, ...], as_json: bool, annotate: Path | None, tiles: str | None) -> None:
    """Print the tiles in each photo."""
    from tableside._reports import readings

    report(readings(photos, annotate, _models(tiles)), as_json, reading_text, "rows")


@click.command()
@photos_argument("inputs", "PHOTO... | VIDEO")
@json_flag
@_annotate
@_tiles
def score(
    inputs: tuple[Path, ...], as_json: bool, annotate: Path | None, tiles: str | None
) -> None:
    """Score a game from a photo after each turn, or from a video."""
    from tableside._reports import scores

    ordered = in_game_order(inputs)
    if may_be_in_shell_order(ordered):
        click.echo(
            "These photos are scored in the order given, which puts 10 before 9. To go by their"
            " numbers, name their folder, or put the wildcard in quotes.",
            err=True,
        )
    report(scores(ordered, annotate, _models(tiles)), as_json, turn_text, "added")


COMMANDS = (read, score)
