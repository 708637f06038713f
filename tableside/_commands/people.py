"""`people`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from tableside._commands.shared import json_flag, photos_argument, report
from tableside._printing import Record, heading
from vision.errors import VisionError


@click.command()
@photos_argument("pictures", "PICTURE...")
@json_flag
def people(pictures: tuple[Path, ...], as_json: bool) -> None:
    """Count the people in each drawing."""
    report(_counts(pictures), as_json, _as_text, "people")


def _counts(paths: Sequence[Path]) -> Iterator[Record]:
    from vision.capture.photos import open_photo
    from vision.people import find_people

    for path in paths:
        try:
            picture = open_photo(path, str(path))
        except VisionError as error:
            yield {"file": str(path), "people": None, "figures": [], "error": str(error)}
        else:
            figures = [asdict(figure) for figure in find_people(picture)]
            yield {"file": str(path), "people": len(figures), "figures": figures}


def _as_text(record: Record) -> str:
    count = {0: "nobody", 1: "1 person"}.get(record["people"], f"{record['people']} people")
    return f"{heading(record)}  {count}"


COMMANDS = (people,)
