"""`read` and `score`."""

from pathlib import Path

import click

from tableside._commands.shared import any_path, json_flag, photos_argument, report
from tableside._printing import reading_text, turn_text
from tableside._shell_order import in_game_order, may_be_in_shell_order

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
    from tableside._board_reports import readings
    from tableside._boards import BoardReader

    report(readings(photos, annotate, BoardReader(tiles, language)), as_json, reading_text, "rows")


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
    from tableside._boards import BoardReader
    from tableside._score_reports import scores

    has_record = any(path.suffix.lower() == ".gcg" for path in inputs)
    if game != "crossword" and (language or has_record):
        raise click.UsageError("--language and GCG files go with --game crossword.")
    reader = BoardReader(tiles, (language or "en") if game == "crossword" else None)
    ordered = in_game_order(inputs)
    if may_be_in_shell_order(ordered):
        click.echo(
            "These photos are scored in the order given, which puts 10 before 9. To go by their"
            " numbers, name their folder, or put the wildcard in quotes.",
            err=True,
        )
    records = scores(ordered, annotate, reader.models, reader.edition)
    report(records, as_json, turn_text, "added")


COMMANDS = (read, score)
