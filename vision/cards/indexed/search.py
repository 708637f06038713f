"""Searching a picture for cards, no more closely than it takes to explain what is there."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed import checking, unread
from vision.cards.indexed.cards import Card, cards_of
from vision.cards.indexed.corners import PLAIN, Corner, corners_of
from vision.cards.indexed.indices import best_of, places_of, read_indices
from vision.cards.indexed.models import FaceModels
from vision.cards.indexed.names import Pack
from vision.cards.indexed.spotting import SAME_SPOT, are_same, hottest, looks
from vision.cards.inputs import holds, overlap, within

_HOT = 0.5
# The pixels of an index beside which no other is missed, by whether its card lies open.
_EASILY_SPOTTED = {True: 15, False: 28}
_SAME_CARD = 0.6  # of overlap


@dataclass(frozen=True, eq=False)
class Sight:
    """A picture, or its mirror image, with the cards that its indices imply."""

    picture: Picture
    cards: list[Card]
    unread: list[Points]  # the outlines of the other cards that lie face up
    is_unexplained: bool  # something like a card was spotted, and no index was read


def search(picture: Picture, pack: Pack, models: FaceModels) -> Sight:
    corners, cards, card_spots = list[Corner](), list[Card](), np.zeros((0, 5))
    for zoom, spots, more_card_spots in looks(picture, models.spotter):
        card_spots = hottest(np.vstack([card_spots, more_card_spots]))
        # The cards at the hot spots account for most of the others, which are pips and robes.
        for batch in (spots[spots[:, 4] > _HOT], spots[spots[:, 4] <= _HOT]):
            if len(batch := _unexplained(batch, corners, cards)):
                corners = _with_those_at(batch, corners, picture, pack, models)
                cards = cards_of(corners, pack)
        if _is_all(cards, card_spots, zoom):
            break
    others, left = unread.outlines(picture, card_spots, cards, models.outliner), []
    for outline in checking.faces_among(picture, others, models):
        own = cards_of(_with_those_at(unread.index_spots(outline), [], picture, pack, models), pack)
        if own and overlap(own[0].outline, outline) > _SAME_CARD:
            cards.append(own[0])
        else:
            left.append(outline)
    return Sight(picture, cards, left, not cards and bool((card_spots[:, 4] > unread.WARM).any()))


def _unexplained(spots: Array, corners: list[Corner], cards: list[Card]) -> Array:
    """Return the spots other than indices that were plainly read, and cool ones on open cards."""
    plain = places_of(corner.index for corner in corners if corner.index.standing > PLAIN)
    spots = spots[~are_same(spots, plain, SAME_SPOT).any(axis=1)]
    for card in cards:
        if card.lies_open and (is_cool := spots[:, 4] <= _HOT).any():
            is_on_it = (abs(within(card.outline, spots[:, :2]) - 0.5) < 0.5).all(axis=1) & is_cool
            if is_on_it.any() and card.is_whole_among(cards):
                spots = spots[~is_on_it]
    return spots


def _with_those_at(
    spots: Array, corners: list[Corner], picture: Picture, pack: Pack, models: FaceModels
) -> list[Corner]:
    """Return the corners with those at these spots. The surer reading of an index is kept."""
    known = {corner.index: corner for corner in corners}
    indices = best_of([*known, *read_indices(picture, spots, pack, models.namer)])
    new = corners_of(picture, [index for index in indices if index not in known], models.outliner)
    known |= {corner.index: corner for corner in new}
    return [known[index] for index in indices if index in known]


def _is_all(cards: list[Card], card_spots: Array, zoom: float) -> bool:
    """Return whether a closer look would show no more."""
    plain = [card for card in cards if card.standing > PLAIN]
    hot = card_spots[card_spots[:, 4] > _HOT, :2]
    return (
        bool(plain)
        and all(card.index_size * zoom > _EASILY_SPOTTED[card.lies_open] for card in cards)
        and all(any(holds(card.outline, middle) for card in plain) for middle in hot)
    )
