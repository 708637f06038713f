"""The options, output and errors that subcommands have in common."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from scorekeeper.errors import Refused
from tableside._inputs import expanded
from vision.errors import VisionError
from vision.hub import HubModel


class _AnyPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Quotes, and Windows, leave `~` as it is."""
        name = value if os.path.lexists(value) else os.path.expanduser(value)
        return super().convert(name, param, ctx)


# A bad file gets its own line, not a usage error.
any_path = _AnyPath(path_type=Path, readable=False)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def photos_argument(
    name: str = "photos", metavar: str = "PHOTO...", required: bool = True
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Each may also be a folder, or a wildcard that no shell has expanded."""
    return click.argument(
        name,
        metavar=metavar,
        nargs=-1,
        required=required,
        type=any_path,
        callback=lambda _context, _argument, paths: expanded(paths),
    )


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
def download_bar(model: HubModel) -> Iterator[Callable[[float], object]]:
    """Show a progress bar on standard error, and yield the function that moves it."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(f"Downloading the {model.title} ({model.megabytes} MB)", total=1)
        yield lambda share: bar.update(task, completed=share)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn a refusal into a message and exit status 1, with no traceback."""
    try:
        yield
    except (Refused, VisionError) as error:
        raise click.ClickException(str(error)) from error
