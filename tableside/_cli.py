"""The `tableside` command. Each subcommand imports what it needs, so that `--help` is instant."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from scorekeeper.errors import Refused
from tableside._printing import reading_text, turn_text
from vision.errors import VisionError

_path = click.Path(
    path_type=Path, readable=False
)  # A bad file gets its own line, not a usage error.
_as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_annotate = click.option(
    "--annotate",
    type=_path,
    help="Save the picture with the reading drawn on it: a folder, or a .jpg or .png name.",
)
_port = click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 8642, or any other if that is busy."
)
_no_browser = click.option("--no-browser", is_flag=True, help="Only print the page's address.")


@click.group()
@click.version_option(package_name="tableside")
def main() -> None:
    """Tableside, a referee that watches the table."""


@main.command()
@click.option(
    "--camera",
    metavar="SOURCE",
    default="0",
    help="A camera number, a video file or a stream URL. By default camera 0.",
)
@_port
@_no_browser
def play(camera: str, port: int | None, no_browser: bool) -> None:
    """Score a game of Loony Lingo on a local web page."""
    from tableside._serving import serve

    with _plain_errors():
        serve(camera, port, open_browser=not no_browser)


@main.command()
@_port
@_no_browser
def demo(port: int | None, no_browser: bool) -> None:
    """Watch a rendered game being read and scored."""
    from tableside._serving import serve

    with _plain_errors():
        serve(None, port, open_browser=not no_browser)


@main.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=_path)
@_as_json
@_annotate
def read(photos: tuple[Path, ...], as_json: bool, annotate: Path | None) -> None:
    """Print the tiles in each photo."""
    from tableside._reports import readings

    _report(readings(photos, annotate), as_json, reading_text, "rows")


@main.command()
@click.argument("inputs", metavar="PHOTO... | VIDEO", nargs=-1, required=True, type=_path)
@_as_json
@_annotate
def score(inputs: tuple[Path, ...], as_json: bool, annotate: Path | None) -> None:
    """Score a game from a photo after each turn, or from a video."""
    from tableside._reports import scores

    _report(scores(inputs, annotate), as_json, turn_text, "added")


def _report(
    records: Iterable[Mapping[str, Any]],
    as_json: bool,
    as_text: Callable[[Mapping[str, Any]], str],
    findings: str,
) -> None:
    failed = False
    with _plain_errors():
        for record in records:
            error = record.get("error")
            failed |= error is not None
            if as_json:
                click.echo(json.dumps(record))
                continue
            if record[findings] or not error:
                click.echo(as_text(record))
            if error:
                named = error if record["file"] in error else f"{record['file']}: {error}"
                click.echo(click.format_filename(named), err=True)
    sys.exit(int(failed))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (Refused, VisionError) as error:
        raise click.ClickException(str(error)) from error
