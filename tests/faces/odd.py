"""A pack with suits of its own, laid out to be taught."""

from dataclasses import replace

import numpy as np

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.sheets import ORDERS
from vision.cards.taught.naming import Snapshot
from vision.render.cards.table import CardSetting
from vision.render.faces.film import FaceFilm
from vision.render.faces.standard import StandardMaker
from vision.render.viewpoint import Pose

GERMAN = ORDERS["german"]
MAKER = StandardMaker(-1, letters="AUOK", inks="drawn")
TABLE = CardSetting(-7, 54, (1600, 1200), Pose(tilt=12), wear=0.1)


def cards_in(kind, sheets=4):
    return [card for sheet in ORDERS[kind].sheets[:sheets] for card in sheet.cards]


def deck_of(name, cards):
    """A deck that has these cards by name alone: their pictures are noise."""
    deck, rng = Deck(name, 1), np.random.default_rng(0)
    for card in cards:
        deck = deck.with_picture([Snapshot.of(rng.integers(0, 255, (56, 40, 3), np.uint8))], card)
    return deck


def photo_of(rows, spin=0):
    film = FaceFilm("standard", replace(TABLE, pose=Pose(12, spin)), MAKER)
    film.lay_out(rows)
    return film.photo
