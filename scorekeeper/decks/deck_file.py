"""A deck as one file: a zip of `deck.json` and JPEGs. It may come from a stranger."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from scorekeeper.decks import deck as limits
from scorekeeper.decks.deck import Deck, DeckPicture, tidy_name
from scorekeeper.decks.sheets import ORDERS, likeliest_order
from scorekeeper.errors import Refused
from scorekeeper.storage import archive
from vision.cards.taught.naming import Snapshot

SUFFIX, FORMAT = ".tableside-deck", 1
MOST_BYTES = 200_000_000
_MANIFEST, _MANIFEST_BYTES = "deck.json", 1_000_000
SNAPSHOT_BYTES, SNAPSHOT_PIXELS = 400_000, 320
_MOST_MEMBERS = 1 + limits.MOST_PICTURES * limits.MOST_SNAPSHOTS

_Id = Annotated[int, Meta(ge=1, le=limits.LAST_ID)]


class BadDeckFile(Refused):
    pass


class _Version(msgspec.Struct):
    format: Annotated[int, Meta(ge=1)]


class _Picture(msgspec.Struct):
    id: _Id
    name: str
    snapshots: Annotated[int, Meta(ge=1, le=limits.MOST_SNAPSHOTS)]
    people: Annotated[int, Meta(ge=0, le=limits.MOST_PEOPLE)] | None
    people_confirmed: bool


class Manifest(_Version):
    name: str
    pictures_per_card: Literal[1, 2]
    pictures: Annotated[list[_Picture], Meta(max_length=limits.MOST_PICTURES)]
    cards: Annotated[list[tuple[_Id, _Id]], Meta(max_length=limits.MOST_CARDS)]
    next_id: _Id
    order: str | UnsetType | None = UNSET  # only with one picture a card


def packed(deck: Deck) -> bytes:
    """Return the deck as a file. The same deck always gives the same bytes."""
    pictures = [
        _Picture(p.id, p.name, len(p.snapshots), p.people, p.people_confirmed)
        for p in deck.pictures
    ]
    count: Literal[1, 2] = 1 if deck.pictures_per_card == 1 else 2
    manifest = Manifest(FORMAT, deck.name, count, pictures, sorted(deck.cards), deck.next_id)
    manifest.order = deck.order if count == 1 else UNSET
    snapshots = (
        (_member(picture.id, place), snapshot.jpeg)
        for picture in deck.pictures
        for place, snapshot in enumerate(picture.snapshots)
    )
    data = archive.zipped([(_MANIFEST, msgspec.json.encode(manifest)), *snapshots])
    if len(data) > MOST_BYTES:
        raise Refused(f"{deck.name} would be over {MOST_BYTES // 10**6} MB: start another deck.")
    return data


def unpacked(data: bytes, label: str) -> Deck:
    """Return the deck in a file, or raise `BadDeckFile`. `label` names the file in messages."""
    with _opened(data, label) as members:
        manifest = _manifest(members, label)
        pictures = tuple(
            DeckPicture(
                picture.id,
                picture.name,
                tuple(_snapshot(members, picture.id, n) for n in range(picture.snapshots)),
                picture.people,
                picture.people_confirmed and picture.people is not None,
            )
            for picture in manifest.pictures
        )
    cards = frozenset(manifest.cards)
    deck = Deck(manifest.name, manifest.pictures_per_card, pictures, cards, manifest.next_id)
    order = likeliest_order(deck) if manifest.order is UNSET else manifest.order
    return replace(deck, order=order) if deck.pictures_per_card == 1 and order in ORDERS else deck


def manifest_of(data: bytes, label: str) -> Manifest:
    """Return the file's checked manifest, without decoding its pictures."""
    with _opened(data, label) as members:
        return _manifest(members, label)


@contextmanager
def _opened(data: bytes, label: str) -> Iterator[zipfile.ZipFile]:
    try:
        with archive.opened(data, MOST_BYTES, _MOST_MEMBERS) as members:
            yield members
    except archive.TooLarge as error:
        raise BadDeckFile(f"{label} is too large to be a deck.") from error
    except archive.DAMAGE as error:
        raise BadDeckFile(f"{label} is damaged, or is not a Tableside deck.") from error


def _manifest(members: zipfile.ZipFile, label: str) -> Manifest:
    text = archive.read(members, _MANIFEST, _MANIFEST_BYTES)
    if msgspec.json.decode(text, type=_Version).format > FORMAT:
        raise BadDeckFile(f"{label} was saved by a newer Tableside: upgrade to open it.")
    manifest = msgspec.json.decode(text, type=Manifest)
    ids = {picture.id for picture in manifest.pictures}
    if len(ids) < len(manifest.pictures) or max(ids, default=0) >= manifest.next_id:
        raise ValueError("The ids clash.")
    if not all(first < second and {first, second} <= ids for first, second in manifest.cards):
        raise ValueError("A card shows a picture that is not there.")
    try:
        manifest.name = tidy_name(manifest.name)
        for picture in manifest.pictures:
            picture.name = tidy_name(picture.name)
    except Refused as error:
        raise ValueError("A name is not one.") from error
    return manifest


def _snapshot(members: zipfile.ZipFile, id: int, place: int) -> Snapshot:
    name = _member(id, place)
    return Snapshot(archive.read_jpeg(members, name, SNAPSHOT_BYTES, SNAPSHOT_PIXELS))


def _member(id: int, place: int) -> str:
    return f"pictures/{id}-{place}.jpg"
