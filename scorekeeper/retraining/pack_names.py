"""What the names that a pack's nets have learnt stand for, now that its gallery may have changed.

The nets go on calling a card what it was called in training, whatever it is renamed.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from scorekeeper.decks.deck import Deck, DeckPicture
from scorekeeper.decks.packs import OddNames
from scorekeeper.storage import saved
from vision.cards.indexed.models import FaceModels
from vision.cards.indexed.names import JOKER, NAMES, Pack
from vision.cards.indexed.reading import reader
from vision.cards.seen import Face, Namer, adjusted
from vision.cards.taught.naming import Snapshot

_LEARNT_FILE = "cards.json"  # beside the nets

_CARD_PIXELS, _TABLE_PIXELS, _TABLE_GREY = 200, 50, 70


class _Learnt(saved.Saved, frozen=True):
    cards: dict[str, frozenset[str]]  # the digests of the snapshots learnt under each name


def note_learnt(folder: Path, cards: Mapping[str, Sequence[bytes]]) -> None:
    """Record the JPEGs that the nets in `folder` learn under each name."""
    digests = {name: frozenset(map(_digest, jpegs)) for name, jpegs in cards.items()}
    saved.write(folder / _LEARNT_FILE, _Learnt(digests))


def names_now(folder: Path, models: FaceModels, deck: Deck, odd: OddNames) -> dict[str, str] | None:
    """Return the card that each learnt name stands for, or None if the nets no longer fit the deck.

    They do not if they never learnt one of its cards, or learnt as one what has been parted since.
    """
    learnt = (saved.read(folder / _LEARNT_FILE, _Learnt) or _Learnt({})).cards
    kept = {_digest(snapshot.jpeg) for picture in deck.pictures for snapshot in picture.snapshots}
    is_parted = any(own & kept and own - kept for own in learnt.values())
    if is_parted or not learnt.keys() <= set(NAMES[odd.pack]):
        return None
    meanings: dict[str, set[str | None]] = defaultdict(set)
    for picture in deck.pictures:
        card, called = odd.names.get(picture.id), _learnt_as(picture, learnt)
        if card and not called:  # It was turned or taught again, or the nets have no record.
            called = {name for s in picture.snapshots if (name := _read_as(s, odd.pack, models))}
            if not called or (learnt and not called <= learnt.keys()):
                return None
        for name in called:
            meanings[name].add(card)
    if any(len(cards) > 1 for cards in meanings.values()):
        return None
    return {name: card for name, (card,) in meanings.items() if card}


def renaming(namer: Namer[Face], names: Mapping[str, str]) -> Namer[Face]:
    """Return a namer that gives these names. It is never sure of a card that the deck lacks."""

    def renamed(face: Face) -> Face:
        if face.guess in names:
            return replace(face, guess=names[face.guess])
        return face if face.guess == JOKER else replace(face, sure=False)

    return adjusted(namer, renamed)


def _learnt_as(picture: DeckPicture, learnt: Mapping[str, frozenset[str]]) -> set[str]:
    digests = {_digest(snapshot.jpeg) for snapshot in picture.snapshots}
    return {name for name, own in learnt.items() if own & digests}


@lru_cache(maxsize=256)
def _read_as(snapshot: Snapshot, pack: Pack, models: FaceModels) -> str | None:
    """Return what the nets call a snapshot that lies alone on a table, if they are sure."""
    card = snapshot.picture
    zoom = _CARD_PIXELS / max(card.shape)
    margins = (_TABLE_PIXELS,) * 2, (_TABLE_PIXELS,) * 2, (0, 0)
    table = np.pad(cv2.resize(card, None, fx=zoom, fy=zoom), margins, constant_values=_TABLE_GREY)
    names = {face.guess for face in reader(pack, models)(table) if face.sure}
    return names.pop() if len(names) == 1 else None


def _digest(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:16]
