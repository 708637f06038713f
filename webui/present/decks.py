"""Decks as the page shows them."""

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.shelf import Entry, Shelf
from scorekeeper.errors import Refused
from webui.present.viewer import Json


def present_shelf(shelf: Shelf) -> list[Json]:
    listed = []
    for entry in shelf.entries():
        try:
            listed.append(_summary(entry, shelf.open(entry.key)))
        except Refused as error:  # It is listed all the same, so that it can be deleted.
            listed.append(_summary(entry, Deck(entry.name)) | {"problem": str(error)})
    return listed


def _summary(entry: Entry, deck: Deck) -> Json:
    return {
        "key": entry.key,
        "name": deck.name,
        "pictures": len(deck.pictures),
        "picturesPerCard": deck.pictures_per_card,
        "builtIn": entry.built_in,
        "peopleConfirmed": bool(deck.pictures) and all(p.people_confirmed for p in deck.pictures),
        "problem": None,
    }
