"""`train`, `tiles`, `examples` and `model`."""

import string
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scorekeeper.wording import count
from tableside._commands.shared import any_path, confirm_deletion, photos_argument

if TYPE_CHECKING:
    from scorekeeper.retraining.subject import Kind
    from scorekeeper.retraining.workshop import Workshop


def _subject(command: Callable[..., Any]) -> Callable[..., Any]:
    kind = click.argument("kind", metavar="deck|tiles", type=click.Choice(["deck", "tiles"]))
    return kind(click.argument("name")(command))


def _workshop() -> "Workshop":
    from scorekeeper.library import Library
    from scorekeeper.storage.home import home

    return Library(home()).workshop


@click.command()
@_subject
@click.option("--afresh", is_flag=True, help="Start again, rather than resume a stopped run.")
@click.option(
    "--length",
    default=1.0,
    type=click.FloatRange(0.001, 100),
    help="Train this many times as long as usual.",
)
def train(kind: "Kind", name: str, afresh: bool, length: float) -> None:
    """Retrain on the examples of a deck or a tile set. The result is used only if it is better."""
    from tableside import _training

    workshop = _workshop()
    subject = workshop.subject(kind, name)
    _training.train(workshop.run(subject), length, afresh)
    _training.show(subject)


@click.group()
def tiles() -> None:
    """Keep sets of tiles, each with its own alphabet, examples and models."""


@tiles.command()
@click.argument("name")
@click.option("--alphabet", default=string.ascii_uppercase, help="Every letter.  [default: A to Z]")
def new(name: str, alphabet: str) -> None:
    """Start a tile set, and show how to lay out its alphabet for photos."""
    from tableside._training import show_layout

    show_layout(_workshop().tile_sets.create(name, alphabet))


@tiles.command()
@click.argument("name")
@click.argument("letters", required=False)
def alphabet(name: str, letters: str | None) -> None:
    """Show how to lay out a set's alphabet for photos; with LETTERS, change it first."""
    from tableside._training import show_layout

    tile_set = _workshop().tile_sets.open(name)
    if letters is not None:
        tile_set.set_alphabet(letters)
    show_layout(tile_set)


@tiles.command("list")
def list_() -> None:
    """List the tile sets."""
    for one in _workshop().tile_sets.all():
        click.echo(f"{one.name}: {one.alphabet}, {count(len(one.examples), 'example')}")


@tiles.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a tile set, with its examples and models. On a terminal, it asks first."""
    workshop = _workshop()
    tile_set = workshop.tile_sets.open(name)
    confirm_deletion(tile_set.name)
    workshop.delete_tile_set(tile_set.key)
    click.echo(f"Deleted {tile_set.name}.")


@click.group()
def examples() -> None:
    """Add, drop and exchange the labelled pictures that training learns from."""


@examples.command()
@_subject
@photos_argument()
def add(kind: "Kind", name: str, photos: tuple[Path, ...]) -> None:
    """Add photos of a deck's cards, or of a tile set's alphabet as `tiles alphabet` shows it."""
    from tableside._training import add_photos

    add_photos(_workshop().subject(kind, name), photos)


@examples.command()
@_subject
@click.argument("ids", metavar="[EXAMPLE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Drop every one.")
def drop(kind: "Kind", name: str, ids: tuple[str, ...], everything: bool) -> None:
    """Drop the examples named."""
    if bool(ids) == everything:
        raise click.UsageError("Name some examples, or give --all.")
    workshop = _workshop()
    subject = workshop.subject(kind, name)
    for example in [subject.examples.get(id) for id in ids]:
        subject.examples.drop(example.id)
    if everything:
        workshop.forget_examples(subject)
    click.echo("Dropped.")


@examples.command()
@_subject
@click.argument("folder", type=any_path)
def export(kind: "Kind", name: str, folder: Path) -> None:
    """Write them into a new FOLDER, as an Ultralytics YOLO dataset."""
    from scorekeeper.retraining.yolo.exporting import export_folder

    path = export_folder(_workshop().subject(kind, name), folder)
    click.echo(f"Saved {click.format_filename(path)}.")


@examples.command("import")
@_subject
@click.argument("dataset", type=any_path)
def import_(kind: "Kind", name: str, dataset: Path) -> None:
    """Add an Ultralytics YOLO dataset: its data.yaml, its folder, or a zip of that."""
    from scorekeeper.retraining.yolo.importing import import_dataset

    subject = _workshop().subject(kind, name)
    imported = import_dataset(subject, dataset, click.format_filename(dataset))
    click.echo(click.format_filename(str(imported)))


@click.group()
def model() -> None:
    """See which model reads a deck or a tile set, and change it."""


@model.command()
@_subject
def show(kind: "Kind", name: str) -> None:
    """Say which model is in use, and repeat the last report."""
    from tableside import _training

    _training.show(_workshop().subject(kind, name))


@model.command()
@_subject
@click.option("--undo", is_flag=True, help="Put back the model that was last rolled back.")
def rollback(kind: "Kind", name: str, undo: bool) -> None:
    """Go back to the model before this one."""
    from scorekeeper.retraining.wording import in_use

    subject = _workshop().subject(kind, name)
    (subject.versions.put_back if undo else subject.versions.roll_back)()
    click.echo(in_use(subject))


@model.command("import")
@click.argument("kind", metavar="deck", type=click.Choice(["deck"]))
@click.argument("name")
@click.argument("file", type=any_path)
@click.option("--anyway", is_flag=True, help="Use it without comparing it with the present one.")
def import_model(kind: "Kind", name: str, file: Path, anyway: bool) -> None:
    """Bring in a card detector that Ultralytics exported as ONNX."""
    from tableside import _training

    workshop = _workshop()
    deck = workshop.deck(name)
    workshop.bring_in(deck, _training.read_model(file), click.format_filename(file), anyway)
    _training.show(deck)


COMMANDS = (train, tiles, examples, model)
