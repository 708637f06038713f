"""`people`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from tableside._commands.shared import (
    download_bar,
    json_flag,
    photos_argument,
    report,
)
from tableside._printing import Record, heading
from vision.errors import VisionError


@click.command()
@photos_argument("pictures", "PICTURE...", required=False)
@click.option("--download", is_flag=True, help="Get the counter's model, with no picture to count.")
@json_flag
def people(pictures: tuple[Path, ...], download: bool, as_json: bool) -> None:
    """Count the people in each drawing. The first use downloads the counter's model."""
    if not pictures and not download:
        raise click.UsageError("Name at least one picture.")
    if download:
        _download()
        click.echo("The people counter is ready.", err=True)
    report(_counts(pictures), as_json, _as_text, "people")


def _download() -> None:
    from vision.people.download import MODEL, download, model_file, needs_download

    if needs_download():
        with download_bar(MODEL) as on_progress:
            download(on_progress)
    model_file()


def _counts(paths: Sequence[Path]) -> Iterator[Record]:
    from vision.capture.photos import open_photo
    from vision.people import find_people

    for path in paths:
        try:
            picture = open_photo(path, str(path))
        except VisionError as error:
            yield {"file": str(path), "people": None, "figures": [], "error": str(error)}
        else:
            _download()  # Only now, so that a mistyped name starts none.
            figures = [asdict(figure) for figure in find_people(picture)]
            yield {"file": str(path), "people": len(figures), "figures": figures}


def _as_text(record: Record) -> str:
    count = {0: "nobody", 1: "1 person"}.get(record["people"], f"{record['people']} people")
    return f"{heading(record)}  {count}"


COMMANDS = (people,)
