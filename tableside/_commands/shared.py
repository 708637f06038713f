"""The options, output and errors that subcommands have in common."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tableside._inputs import expanded
from tableside._printing import Record, warn
from vision.hub import HubModel


class _AnyPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Expand `~`, which quotes and Windows shells leave as it is."""
        name = value if os.path.lexists(value) else os.path.expanduser(value)
        return super().convert(name, param, ctx)


# A bad file gets its own line, not a usage error.
any_path = _AnyPath(path_type=Path, readable=False)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def photos_argument(
    name: str = "photos", metavar: str = "PHOTO..."
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Return an argument for photos, folders of them, or wildcards that no shell has expanded."""
    return click.argument(
        name,
        metavar=metavar,
        nargs=-1,
        required=True,
        type=any_path,
        callback=lambda _context, _argument, paths: expanded(paths),
    )


def report(
    records: Iterable[Record],
    as_json: bool,
    as_text: Callable[[Record], str],
    findings: str,
) -> None:
    """Print each record, and exit with status 1 if any has an error.

    `findings` is the key of what was found. As text, a failure that found nothing is only an error.
    """
    failed = False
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
            warn(named)
    sys.exit(int(failed))


@contextmanager
def download_bar(model: HubModel) -> Iterator[Callable[[float], object]]:
    """Show a progress bar on standard error, and yield the function that moves it."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(f"Downloading the {model.title} ({model.megabytes} MB)", total=1)
        yield lambda share: bar.update(task, completed=share)


def confirm_deletion(name: str) -> None:
    """Ask first on a terminal, and abort unless the answer is yes."""
    if sys.stdin.isatty():
        click.confirm(f"Delete {name} for good?", abort=True)
