"""Rendered tables of starter cards, which no net was trained on, and small made-up decks."""

import numpy as np

from scorekeeper.decks.deck import Deck
from vision.cards.taught.naming import Snapshot
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.starter.render import card_back, card_face
from vision.render.viewpoint import Pose


def card(upper, lower, x=0, y=0, degrees=0):
    """By the ids that the built-in deck gives its pictures."""
    return Laid(card_face(upper - 1, lower - 1, 4), x, y, degrees)


def back(x=0, y=0, degrees=0):
    return Laid(card_back(4), x, y, degrees)


def photograph(cards, seed=-1, span=44, size=(1024, 768), tilt=12, hand=None):
    setting = CardSetting(seed, span, size, Pose(tilt=tilt), wear=0.2)
    return CardTable(setting).photograph(cards, hand).picture


def spread(pairs, seed=-1, across=4, **view):
    down = -(-len(pairs) // across)
    cards = [
        card(
            *pair,
            x=8 * (n % across - (across - 1) / 2),
            y=10.2 * (n // across - (down - 1) / 2),
            degrees=180 * (n % 3 == 0) + 4 * (n % 4 - 1.5),
        )
        for n, pair in enumerate(pairs)
    ]
    return photograph(cards, seed, **view)


def swatch(shade):
    return Snapshot.of(np.full((8, 10, 3), shade, np.uint8))


def small_deck(name="Ours"):
    deck = Deck(name)
    for shade in (10, 90, 170):
        deck = deck.with_picture([swatch(shade), swatch(shade + 30)])
    deck = deck.with_picture_named(2, "Zoë's 🐈").with_people(3, 7, confirmed=True)
    return deck.with_card(1, 2).with_card(3, 2)
