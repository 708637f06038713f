"""The work of `train`, `tiles`, `examples` and `model`, and what they print."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from scorekeeper.errors import Refused
from scorekeeper.retraining import wording
from scorekeeper.retraining.alphabet import layout
from scorekeeper.retraining.run import Run, Status
from scorekeeper.retraining.subject import AnySubject
from scorekeeper.retraining.tile_set import TileSet
from scorekeeper.wording import count
from tableside._printing import warn
from vision.capture.photos import open_photo
from vision.cards.taught.foreign import LARGEST_FILE
from vision.errors import VisionError


def train(run: Run, length: float, afresh: bool) -> None:
    """Train with a progress bar on a terminal, and elsewhere with a line for each tenth."""
    console, printed = Console(stderr=True), set[tuple[str, int]]()
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), "{task.fields[left]}"
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar:
        task = bar.add_task("Checking the examples", total=1, left="")

        def on_status(status: Status) -> None:
            left = wording.time_left(status.seconds_left)
            bar.update(task, description=status.stage, completed=status.share, left=left)
            tenth = status.stage, int(10 * status.share)
            if not console.is_terminal and tenth not in printed:
                printed.add(tenth)
                click.echo(f"{status.stage}: {status.share:.0%}, {left}", err=True)

        try:
            run.train(on_status, length, afresh)
        except KeyboardInterrupt:
            raise Refused("Training was stopped. The same command resumes it.") from None


def show(subject: AnySubject) -> None:
    if report := subject.versions.history.report:
        click.echo(wording.method(subject, report))
        for title, old, new in wording.figures(report):
            click.echo(f"  {title}: {old} with the old model, {new} with the new")
        click.echo(wording.verdict(report))
        for miss in report.misses:
            if (path := subject.examples.misses / miss.file).exists():
                click.echo(f"  Still wrong, {miss.caption}: {click.format_filename(path)}")
    click.echo(wording.in_use(subject))


def show_layout(tile_set: TileSet) -> None:
    click.echo(
        "Lay out the tiles like this, on the board if there is one. * is a tile face down.\n"
    )
    for row in layout(tile_set.alphabet):
        click.echo("    " + " ".join(row).replace(".", " ").rstrip())
    click.echo("\nTake four photos or more, and add them with `tableside examples add tiles`.")


def add_photos(subject: AnySubject, photos: Sequence[Path]) -> None:
    skipped = False
    for path in photos:
        label = click.format_filename(path)
        try:
            example = subject.add_photo(open_photo(path, str(path)), label)
        except (Refused, VisionError) as error:
            warn(f"Skipped: {error}")
            skipped = True
        else:
            click.echo(f"{label}: {count(subject.count(example.labels), subject.thing)}")
    if skipped:
        raise SystemExit(1)


def read_model(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE or not path.is_file():
            raise Refused(f"{path} is not a file of at most {LARGEST_FILE // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"{path} cannot be read ({error.strerror}).") from error
