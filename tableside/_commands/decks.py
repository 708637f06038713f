"""`deck`, `cards` and `match`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.wording import count
from tableside._commands.shared import (
    any_path,
    confirm_deletion,
    json_flag,
    photos_argument,
    report,
)
from tableside._printing import Record, heading, warn

if TYPE_CHECKING:
    from scorekeeper.decks.store import DeckStore

_photos = photos_argument()
_packs = click.Choice(["standard", "german", "italian", "uno"])


def _deck_store() -> "DeckStore":
    from scorekeeper.decks.store import DeckStore

    return DeckStore()


@click.group()
def deck() -> None:
    """Teach and keep decks of picture cards."""


@deck.command()
@click.argument("name")
@_photos
@click.option(
    "--pictures-per-card",
    type=click.IntRange(1, 2),
    help="2 for a new deck, unless given. With 1, each photo shows one card, named after the file.",
)
@click.option("--pack", type=_packs, help="The photos show an odd pack, as `deck layout` has it.")
def teach(
    name: str, photos: tuple[Path, ...], pictures_per_card: int | None, pack: str | None
) -> None:
    """Learn a deck, or more of one, from photos of cards spread face up."""
    from scorekeeper.errors import Refused
    from tableside._decks import add_teaching_photos, show_next_step, teach_photo
    from vision.errors import VisionError

    deck_store, examples = _deck_store(), []
    growing = deck_store.to_teach(name, 1 if pack else pictures_per_card)
    for path in photos:
        try:
            taught, example = teach_photo(deck_store, growing, path, pack)
        except (Refused, VisionError) as error:
            warn(f"Skipped: {error}")
            if pack:  # The next photo would be given this one's names.
                break
            continue
        growing = taught.deck
        examples.append(example)
        cards_seen = count(len(taught.cards), "card")
        click.echo(f"{click.format_filename(path)}: {cards_seen}; {growing.progress} so far")
    if not examples:
        raise click.ClickException("No photo could be learnt from, so nothing was saved.")
    deck_store.save(growing)
    add_teaching_photos(deck_store, growing.name, examples)
    click.echo(f"Saved {growing.name}, with {growing.progress}.")
    if pack:
        show_next_step(growing, pack)
    elif growing.pictures_per_card == 2:
        more = "To find the rest, teach it again with other cards."
        click.echo("That looks like all of them." if growing.progress.enough else more)


@deck.command()
@click.argument("pack", type=_packs)
def layout(pack: str) -> None:
    """Show how to lay out an odd pack for `deck teach --pack`."""
    from tableside._decks import show_sheets

    show_sheets(pack)


@deck.command("list")
@json_flag
def list_(as_json: bool) -> None:
    """List the decks."""
    entries = _deck_store().entries()
    for entry in entries:
        if as_json:
            fields = ("name", "pictures", "pictures_per_card", "built_in")
            error = {"error": entry.error} if entry.error else {}
            click.echo(json.dumps({field: getattr(entry, field) for field in fields} | error))
        elif entry.error:
            warn(f"{entry.name}: {entry.error}")
        else:
            summary = f"{count(entry.pictures, 'picture')}, {entry.pictures_per_card} a card"
            click.echo(f"{entry.name}: {summary}{', built in' * entry.built_in}")
    if not entries and not as_json:
        click.echo("There are no decks yet: make one with `tableside deck teach`.")
    sys.exit(int(any(entry.error for entry in entries)))


@deck.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a deck another name."""
    click.echo(f"It is now called {_deck_store().rename(name, new_name).name}.")


@deck.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a deck. On a terminal, it asks first."""
    deck_store = _deck_store()
    entry = deck_store.entry(name)
    confirm_deletion(entry.name)
    deck_store.delete(entry.key)
    click.echo(f"Deleted {entry.name}.")


@deck.command()
@click.argument("name")
@click.argument("file", type=any_path)
def export(name: str, file: Path) -> None:
    """Save a deck as one file for a friend, such as ours.tableside-deck."""
    from tableside._decks import export_deck

    export_deck(_deck_store(), name, file)
    click.echo(f"Saved {click.format_filename(file)}.")


@deck.command("import")
@click.argument("file", type=any_path)
@click.argument("name", required=False)
def import_(file: Path, name: str | None) -> None:
    """Add an exported deck, under its own name or under NAME."""
    from scorekeeper.decks.store import read_deck_file

    added = _deck_store().import_(read_deck_file(file), click.format_filename(file), name)
    click.echo(f"Imported {added.name}, with {count(len(added.pictures), 'picture')}.")


@click.command()
@photos_argument(metavar="PHOTO... | VIDEO")
@click.option(
    "--deck", "name", metavar="NAME", required=True, help="standard, uno or a taught deck."
)
@json_flag
def cards(photos: tuple[Path, ...], name: str, as_json: bool) -> None:
    """Name the face-up cards in each photo, or each card that lands in a video."""
    from tableside._card_reports import card_records

    report(card_records(photos, name), as_json, _cards_text, "cards")


@click.command()
@_photos
@click.option("--deck", "name", metavar="NAME", required=True, help="A taught deck.")
@json_flag
def match(photos: tuple[Path, ...], name: str, as_json: bool) -> None:
    """Say whether the two cards, or the tops of the two piles, in each photo match."""
    from tableside._card_reports import match_records

    report(match_records(photos, name), as_json, _match_text, "cards")


def _cards_text(record: Record) -> str:
    lines = [" + ".join(name or "unknown" for name in card["pictures"]) for card in record["cards"]]
    return "\n    ".join([heading(record), *(lines or ["no face-up cards"])])


def _match_text(record: Record) -> str:
    if record["match"] is None:
        return f"{heading(record)}  Cannot tell. {record['doubt']}"
    verdict = f"Match: {', '.join(record['shared'])}" if record["match"] else "No match"
    return f"{heading(record)}  {verdict}"


COMMANDS = (deck, cards, match)
