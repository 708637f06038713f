"""A deck's gallery: its pictures, and changes to them."""

from dataclasses import replace

import msgspec
from flask import Blueprint, Response

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.editor import Editor
from scorekeeper.decks.sheets import ORDERS
from scorekeeper.errors import Refused
from webui.present.decks import present_deck
from webui.routes.exchange import as_json, as_picture, body


class _Edit(msgspec.Struct, tag_field="do", tag=lambda name: name.lstrip("_")):
    pass


class _Name(_Edit):
    id: int
    name: str
    what = "the naming"

    def on(self, deck: Deck) -> Deck:
        return deck.with_picture_named(self.id, self.name)


class _Merge(_Edit):
    keep: int
    drop: int
    what = "the merge"

    def on(self, deck: Deck) -> Deck:
        return deck.merged(self.keep, self.drop)


class _Split(_Edit):
    id: int
    snapshots: list[int]
    what = "the split"

    def on(self, deck: Deck) -> Deck:
        return deck.split(self.id, self.snapshots)


class _Turn(_Edit):
    id: int
    what = "the turning"

    def on(self, deck: Deck) -> Deck:
        return deck.with_picture_turned(self.id)


class _Remove(_Edit):
    id: int
    what = "the removal"

    def on(self, deck: Deck) -> Deck:
        return deck.without(self.id)


class _ConfirmPeople(_Edit):
    counts: dict[int, int]  # by picture
    what = "the count"

    def on(self, deck: Deck) -> Deck:
        for id, people in self.counts.items():
            deck = deck.with_people(id, people, confirmed=True)
        if all(picture.people_confirmed for picture in deck.pictures):
            deck.check_counts_differ()
        return deck


class _Request(msgspec.Struct):
    edit: _Name | _Merge | _Split | _Turn | _Remove | _ConfirmPeople


class _Order(msgspec.Struct):
    order: str | None

    def __post_init__(self) -> None:
        if self.order is not None and self.order not in ORDERS:
            raise ValueError("there is no such pack")

    def on(self, deck: Deck) -> Deck:
        if deck.pictures_per_card != 1:
            raise Refused(f"{deck.name} has two pictures a card: a pack needs a deck with one.")
        return replace(deck, order=self.order)


def routes(editor: Editor) -> Blueprint:
    routes, deck_store = Blueprint("editing", __name__), editor.deck_store

    @routes.post("/decks/<key>/edit")
    def edit(key: str) -> Response:
        asked = body(_Request).edit
        editor.change(key, asked.what, asked.on)
        return as_json(present_deck(editor, key))

    @routes.post("/decks/<key>/order")
    def choose_order(key: str) -> Response:
        deck_store.edit(key, body(_Order).on)
        return as_json(present_deck(editor, key))

    @routes.post("/decks/<key>/undo")
    def undo(key: str) -> Response:
        editor.undo(key)
        return as_json(present_deck(editor, key))

    @routes.get("/decks/<key>/pictures/<int:id>/<int:place>")
    def snapshot(key: str, id: int, place: int) -> Response:
        snapshots = deck_store.open(key).picture(id).snapshots
        response = as_picture(snapshots[place].jpeg if place < len(snapshots) else None)
        response.headers["Cache-Control"] = "private, max-age=86400"
        return response

    return routes
