"""The options, output and errors that subcommands have in common."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from scorekeeper.errors import Refused
from vision.errors import VisionError

# A bad file gets its own line, not a usage error.
any_path = click.Path(path_type=Path, readable=False)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def report(
    records: Iterable[Mapping[str, Any]],
    as_json: bool,
    as_text: Callable[[Mapping[str, Any]], str],
    findings: str,
) -> None:
    failed = False
    with plain_errors():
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
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (Refused, VisionError) as error:
        raise click.ClickException(str(error)) from error
