"""The sights of a deck's pictures that the namer learns from, and those kept back to test it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from scorekeeper.decks.deck import Deck
from vision.arrays import Picture
from vision.cards import inputs
from vision.cards.taught.likeness import likeness
from vision.cards.taught.naming import Snapshot
from vision.labels import CardLabels

_ENOUGH_TO_SPARE_ONE = 3
_MOST_SIGHTS = 16  # of one picture


def without_those_kept_back(deck: Deck) -> Deck:
    """Return the deck without the last snapshot of each picture that has several."""
    pictures = (
        replace(p, snapshots=p.snapshots[:-1]) if len(p.snapshots) >= _ENOUGH_TO_SPARE_ONE else p
        for p in deck.pictures
    )
    return replace(deck, pictures=tuple(pictures))


def to_learn_from(
    deck: Deck, played: Iterable[tuple[Picture, CardLabels]]
) -> tuple[tuple[bytes, ...], ...]:
    """Return each picture's JPEGs: its snapshots, and its sights in games, as corrected."""
    sights = {p.id: list(p.snapshots) for p in without_those_kept_back(deck).pictures}
    for photo, labels in played:
        for card in labels.cards:
            panels = inputs.panels(card.corners_in(photo), deck.pictures_per_card)
            for corners, id in zip(panels, card.pictures, strict=False):
                if (own := sights.get(id)) and len(own) < _MOST_SIGHTS:
                    view = inputs.cut_view(photo, corners)
                    own.append(_turned_like(own[0], view, deck.pictures_per_card))
    return tuple(tuple(snapshot.jpeg for snapshot in own) for own in sights.values())


def _turned_like(taught: Snapshot, view: Picture, pictures_per_card: int) -> Snapshot:
    ways = (np.rot90(view, turns) for turns in range(0, 4, pictures_per_card))
    return Snapshot.of(max(ways, key=lambda way: likeness(way, taught.view)[0]))
