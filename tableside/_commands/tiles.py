"""`read` and `score`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside._commands.shared import any_path, json_flag, photos_argument, report
from tableside._printing import reading_text, turn_text
from tableside._shell_order import in_game_order, may_be_in_shell_order

if TYPE_CHECKING:
    from referee.core.edition import Edition
    from vision.tiles.models import Models

_annotate = click.option(
    "--annotate",
    type=any_path,
    help="Save the picture with the reading drawn on it: a folder, or a .jpg or .png name.",
)
_tiles = click.option("--tiles", metavar="NAME", help="Read with this tile set's own models.")
_language = click.option(
    "--language",
    metavar="CODE",
    help="The edition of the tiles: en, de, es, fr, it, nl, pl, or the name of your own.",
)


def _edition(language: str | None) -> "Edition | None":
    from scorekeeper.storage.home import home
    from scorekeeper.words.editions import Editions

    return None if language is None else Editions(home() / "editions").open(language)


def _models(name: str | None, edition: "Edition | None") -> "Models":
    from scorekeeper.layouts.board.spec import for_edition
    from scorekeeper.retraining.tile_sets import TileSets
    from scorekeeper.storage.home import home
    from vision.tiles.models import load_models

    models = load_models() if name is None else TileSets(home() / "tiles").open(name).models()
    return for_edition(models, edition)


@click.command()
@photos_argument()
@json_flag
@_annotate
@_tiles
@_language
def read(
    photos: tuple[Path, ...],
    as_json: bool,
    annotate: Path | None,
    tiles: str | None,
    language: str | None,
) -> None:
    """Print the tiles in each photo."""
    from tableside._reports import readings

    models = _models(tiles, _edition(language))
    report(readings(photos, annotate, models), as_json, reading_text, "rows")


@click.command()
@photos_argument("inputs", "PHOTO... | VIDEO | FILE.gcg")
@json_flag
@_annotate
@_tiles
@click.option(
    "--game", type=click.Choice(["lingo", "crossword"]), default="lingo", show_default=True
)
@_language
def score(
    inputs: tuple[Path, ...],
    as_json: bool,
    annotate: Path | None,
    tiles: str | None,
    game: str,
    language: str | None,
) -> None:
    """Score a game from a photo after each turn, a video, or a GCG file."""
    from tableside._reports import scores

    has_record = any(path.suffix.lower() == ".gcg" for path in inputs)
    if game != "crossword" and (language or has_record):
        raise click.UsageError("--language and GCG files go with --game crossword.")
    edition = _edition(language or "en") if game == "crossword" else None
    ordered = in_game_order(inputs)
    if may_be_in_shell_order(ordered):
        click.echo(
            "These photos are scored in the order given, which puts 10 before 9. To go by their"
            " numbers, name their folder, or put the wildcard in quotes.",
            err=True,
        )
    records = scores(ordered, annotate, _models(tiles, edition), edition)
    report(records, as_json, turn_text, "added")


COMMANDS = (read, score)
