"""Decks, and the cards found in a still, as the page shows them."""

import zlib
from urllib.parse import quote

from scorekeeper.decks.deck import Deck, DeckPicture
from scorekeeper.decks.editor import Editor
from scorekeeper.decks.matching import MatchRuling
from scorekeeper.decks.sheets import ORDERS, PackOrder, Sheet
from scorekeeper.decks.stills import Still
from scorekeeper.decks.store import DeckStore, Entry
from scorekeeper.errors import Refused
from scorekeeper.retraining.trainable_pack import corner_reader, trainable
from scorekeeper.retraining.wording import OUTDATED
from scorekeeper.wording import listed
from vision.arrays import Points
from webui.present import Json

_MOST_NAMED = 3  # missing cards, in one sentence


def present_decks(deck_store: DeckStore) -> list[Json]:
    decks = []
    for entry in deck_store.entries():
        try:
            decks.append(_summary(entry, deck_store.open(entry.key)))
        except Refused as error:  # It is listed all the same, so that it can be deleted.
            decks.append(_summary(entry, Deck(entry.name)) | {"problem": str(error)})
    return decks


def present_deck(editor: Editor, name: str) -> Json:
    """Return the whole deck, which is the answer to whatever changes it."""
    entry, deck = editor.deck_store.entry(name), editor.deck_store.open(name)
    order = ORDERS[deck.order] if deck.order else None
    return _summary(entry, deck) | {
        "gallery": [_picture(entry.key, picture) for picture in deck.pictures],
        "progress": _pack_progress(order, deck) if order else _progress(deck),
        "orders": [
            {"key": one.key, "title": one.title}
            for one in ORDERS.values()
            if deck.pictures_per_card == 1
        ],
        "pack": _pack(order, deck) if order else None,
        **_training(editor.deck_store, entry.key),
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


def _progress(deck: Deck) -> Json:
    progress = deck.progress
    return {
        "text": str(progress),
        "seen": progress.seen,
        "expected": progress.expected,
        "enough": progress.enough,
    }


def _pack_progress(order: PackOrder, deck: Deck) -> Json:
    cards, missing = len(order.cards), len(order.missing(deck))
    return {
        "text": f"{cards - missing} of {cards} cards" if missing else f"All {cards} cards",
        "seen": cards - missing,
        "expected": cards,
        "enough": not missing,
    }


def _pack(order: PackOrder, deck: Deck) -> Json:
    sheet = order.next_sheet(deck)
    return {
        "key": order.key,
        "note": order.note,
        "next": {"title": sheet.title, "rows": sheet.rows} if sheet else None,
        "lacks": _lacks(order, sheet, deck) if sheet else None,
    }


def _lacks(order: PackOrder, sheet: Sheet, deck: Deck) -> str | None:
    """Return in words the cards that a sheet lacks, if it has been begun."""
    missing = [card for card in order.missing(deck) if card in sheet.cards]
    if len(missing) == len(sheet.cards):
        return None
    if len(missing) > _MOST_NAMED:
        return f"{len(missing)} of the {sheet.title}"
    return listed(map(order.words, missing))


def _training(deck_store: DeckStore, key: str) -> Json:
    """Return whether the deck is read by its corners, and why not if it has been trained to be."""
    try:
        is_trained = corner_reader(deck_store, key) is not None
        is_outdated = not is_trained and trainable(deck_store, key).is_outdated()
    except Refused as error:  # The gallery opens all the same.
        return {"readsCorners": False, "modelProblem": str(error)}
    return {"readsCorners": is_trained, "modelProblem": OUTDATED if is_outdated else None}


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
