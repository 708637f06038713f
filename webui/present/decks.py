"""Decks, and the cards found in a still, as the page shows them."""

import zlib
from urllib.parse import quote

from scorekeeper.decks.deck import Deck, DeckPicture
from scorekeeper.decks.editor import Editor
from scorekeeper.decks.matching import MatchRuling
from scorekeeper.decks.sheets import ORDERS
from scorekeeper.decks.stills import Still
from scorekeeper.decks.store import DeckStore, Entry
from scorekeeper.errors import Refused
from vision.arrays import Points
from webui.present import Json


def present_decks(deck_store: DeckStore) -> list[Json]:
    listed = []
    for entry in deck_store.entries():
        try:
            listed.append(_summary(entry, deck_store.open(entry.key)))
        except Refused as error:  # It is listed all the same, so that it can be deleted.
            listed.append(_summary(entry, Deck(entry.name)) | {"problem": str(error)})
    return listed


def present_deck(editor: Editor, name: str) -> Json:
    """Return the whole deck, which is the answer to whatever changes it."""
    entry, deck = editor.deck_store.entry(name), editor.deck_store.open(name)
    progress = deck.progress
    return _summary(entry, deck) | {
        "gallery": [_picture(entry.key, picture) for picture in deck.pictures],
        "progress": {
            "text": str(progress),
            "expected": progress.expected,
            "enough": progress.enough,
        },
        "packs": [_pack(key, deck) for key in ORDERS if deck.pictures_per_card == 1],
        "undo": editor.undoable(entry.key, deck),
    }


def present_ruling(key: str, deck: Deck, still: Still, ruling: MatchRuling) -> Json:
    halves = [half for card in ruling.cards for half in card.halves]
    return {
        "still": still.key,
        "match": ruling.match,
        "doubt": ruling.doubt,
        "shared": [_picture(key, deck.picture(id)) for id in ruling.shared],
        "unknown": len(still.unknown),
        "outlines": {
            "cards": [outline(card.corners, still) for card in ruling.cards],
            "shared": [outline(h.corners, still) for h in halves if h.picture in ruling.shared],
            "unknown": [outline(half.corners, still) for half in still.unknown],
        },
    }


def outline(corners: Points, still: Still) -> list[list[float]]:
    """Return the corners as shares of the picture's width and height."""
    shares = corners.astype(float) / still.picture.shape[1::-1]
    return list(shares.round(4).tolist())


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


def _pack(key: str, deck: Deck) -> Json:
    order = ORDERS[key]
    sheet = order.next_sheet(deck)
    return {
        "key": key,
        "title": order.title,
        "note": order.note,
        "followed": order.was_followed_by(deck),
        "next": {"title": sheet.title, "rows": sheet.rows} if sheet else None,
    }


def _picture(key: str, picture: DeckPicture) -> Json:
    """Present a picture. A snapshot's address changes with its bytes, so it can be cached."""
    return {
        "id": picture.id,
        "name": picture.name,
        "people": picture.people,
        "peopleConfirmed": picture.people_confirmed,
        "snapshots": [
            f"/internal/decks/{quote(key)}/pictures/{picture.id}/{place}?v={zlib.crc32(shot.jpeg)}"
            for place, shot in enumerate(picture.snapshots)
        ],
    }
