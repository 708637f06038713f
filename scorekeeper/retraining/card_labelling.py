"""Labelling the cards in a photo by their taught pictures or by one tap, with no box drawn."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from scorekeeper.retraining.examples import photo_source
from vision.arrays import Picture, Points
from vision.capture.photos import as_jpeg, fitted
from vision.cards import inputs
from vision.cards.discs import disc_around
from vision.cards.inputs import Lie
from vision.cards.taught import finding
from vision.cards.taught.finding import Box, Outline
from vision.cards.taught.models import CardModels
from vision.cards.taught.reading import CardReader
from vision.labels import CardLabel, CardLabels, as_shares

TeachingPhoto: TypeAlias = tuple[
    str, bytes, CardLabels
]  # the whole photo's id, a JPEG, and its cards

LONGEST_SIDE = 1280
_MARGIN = 0.7  # card lengths of table, around the cards
_SAME_CARD = 0.3  # of overlap
_SURE_BACK, _SAME_SIZE = 0.85, 0.15  # the second as the logarithm of a ratio
_ROUND = 0.3  # of the cards


def crop_to_cards(photo: Picture, cards: Sequence[Outline]) -> TeachingPhoto:
    """Return the part of a teaching photo that holds these cards, with their labels."""
    corners = np.concatenate([card.corners for card in cards])
    margin = _MARGIN * max(card.length for card in cards)
    low = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
    right, bottom = (corners.max(axis=0) + margin).astype(int)
    part = photo[low[1] : bottom, low[0] : right]
    labels = tuple(CardLabel.at(card.corners - low, part) for card in cards)
    id = photo_source(as_jpeg(fitted(photo, LONGEST_SIDE)))
    return id, as_jpeg(fitted(part, LONGEST_SIDE)), CardLabels(labels)


def with_recognised_cards(picture: Picture, labels: CardLabels, reader: CardReader) -> CardLabels:
    """Add the cards that are found by their taught pictures, which the finder may well miss."""
    cards, found = list(labels.cards), reader.read_photo(picture)
    shapes = [np.sort(inputs.sides(seen.corners)) for seen in found if set(seen.pictures) != {None}]
    for seen in found:
        # No picture vouches for a back, so it has to be the size and shape of the faces.
        misfit = np.log(
            np.sort(inputs.sides(seen.corners)) / np.median(shapes or [np.ones(2)], axis=0)
        )
        is_back = not seen.face_up and seen.sureness > _SURE_BACK and abs(misfit).max() < _SAME_SIZE
        known = (card.corners_in(picture) for card in labels.cards)
        is_new = all(inputs.overlap(seen.corners, corners) < _SAME_CARD for corners in known)
        if is_new and (is_back or set(seen.pictures) != {None}):
            lie = Lie.FACE_DOWN if is_back else Lie.FACE_UP if seen.on_top else Lie.OVERLAPPED
            cards.append(CardLabel.at(seen.corners, picture, lie))
    return CardLabels(tuple(cards), labels.shows_table)


def with_discs(picture: Picture, labels: CardLabels) -> CardLabels:
    """Measure each card that has not been yet, and add a `disc` box to those that look round."""

    def one(card: CardLabel) -> CardLabel:
        disc = disc_around(picture, card.corners_in(picture))
        return replace(card, disc=None if disc is None else as_shares(disc, picture), measured=True)

    return replace(labels, cards=tuple(c if c.measured else one(c) for c in labels.cards))


def are_round(pictures: Iterable[CardLabels]) -> bool:
    """Return whether the deck is round. All cards vote, since one's edge may be hard to see."""
    cards = [card for labels in pictures for card in labels.cards if card.measured]
    return sum(card.disc is not None for card in cards) > _ROUND * len(cards)


def as_discs(labels: CardLabels) -> CardLabels:
    """Return a round deck's labels: discs for outlines, and no backs that are not round."""
    cards = (card for card in labels.cards if card.disc or card.lie is not Lie.FACE_DOWN)
    return replace(labels, cards=tuple(replace(c, corners=c.disc or c.corners) for c in cards))


def card_at(picture: Picture, labels: CardLabels, point: Points, models: CardModels) -> CardLabel:
    """Label the card whose middle was tapped, by a fitted outline or else its neighbour's shape."""
    known = [card.corners_in(picture) for card in labels.cards]
    if known:
        nearest = min(
            known, key=lambda corners: float(np.linalg.norm(corners.mean(axis=0) - point))
        )
        shape = nearest - nearest.mean(axis=0)
    else:
        shape = (inputs.UNIT - 0.5) * (0.2, 0.3) * min(picture.shape[:2])
    proposed = finding.propose(picture, models, finding.THOROUGH)
    turns = (
        np.array([[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]])
        for a in np.arange(6) * np.pi / 6
    )
    guesses = [Box((shape @ turn + point).astype(np.float32), 1, 0, False) for turn in turns]
    boxes = [box for box in proposed if inputs.holds(box.corners, point)] + guesses
    fits = [
        found
        for found in finding.outlines(picture, boxes, models)
        if np.linalg.norm(found.centre - point) < 0.25 * found.length
        and (not known or 0.7 < inputs.area(found.corners) / inputs.area(shape) < 1.4)
    ]
    best = max(fits, key=lambda found: found.sureness, default=None)
    return CardLabel.at(best.corners if best else shape + point, picture)
