"""Telling a spread of two-picture cards from other things in which the finder sees cards."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Picture
from vision.cards import inputs
from vision.cards.discs import disc_around
from vision.cards.taught.finding import MOST_SKEW, Outline
from vision.errors import NoBoard
from vision.tiles.inputs import AT_BLANK
from vision.tiles.models import load_models
from vision.tiles.reading import SURE, read_picture

_FEWEST_LETTERS, _SMALLEST_BOARD = 3, 11
_SAMPLED = 7  # cards
_VIEW, _INNER = (64, 96), slice(3, -3)  # pixels
_INK, _SPECK, _MANY = 40, 0.004, 5  # grey levels, a share of the card, and symbols
_MAIN_PICTURE = 0.25  # of the ink: the larger of two pictures has about half of it
_FRAME = 0.7  # of the card's width: what is larger is a frame or a whole picture


def what_else(photo: Picture, cards: Sequence[Outline], pictures_per_card: int = 2) -> str | None:
    """Return what the photo shows, if it is not cards with so many pictures each."""
    sample = cards[:: max(1, len(cards) // _SAMPLED)]
    if _shows_tiles(photo, pictures_per_card):
        return "letter tiles or their board"
    if pictures_per_card == 1:  # Such a card may have any shape and any design.
        return None
    if 3 * sum(disc_around(photo, card.corners) is not None for card in sample) > len(sample):
        return "round cards"
    sample = [card for card in sample if card.skew < MOST_SKEW] or sample  # The rest cut symbols.
    if 2 * sum(_is_scattered(photo, card) for card in sample) > len(sample):
        return "cards with many symbols each"
    return None


def _shows_tiles(photo: Picture, pictures_per_card: int) -> bool:
    try:
        reading = read_picture(photo, load_models())
    except NoBoard:
        return False
    if reading.is_boxed and pictures_per_card == 1:  # A card's title can pass for a row of tiles.
        return False
    letters = (reading.odds[..., :AT_BLANK] > SURE).any(axis=(0, 1)).sum()  # different ones
    is_bare_board = min(reading.shape) >= _SMALLEST_BOARD and not reading.unsure
    return bool(letters >= _FEWEST_LETTERS or is_bare_board)


def _is_scattered(photo: Picture, card: Outline) -> bool:
    """Return whether many small symbols lie apart on a plain card, and not in two halves."""
    face = inputs.cut(photo, card.corners, _VIEW)[_INNER, _INNER].astype(np.float32)
    ink = np.abs(face - np.median(face, axis=(0, 1))).max(axis=2) > _INK
    _, _, blobs, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    symbols = [
        (top, top + rows)
        for _, top, cols, rows, area in blobs[1:]
        if area > _SPECK * ink.size and max(rows, cols) < _FRAME * ink.shape[1]
    ]
    middle, slack = len(ink) / 2, 0.04 * len(ink)
    is_crossed = any(top < middle - slack and bottom > middle + slack for top, bottom in symbols)
    has_no_main_picture = blobs[1:, cv2.CC_STAT_AREA].max(initial=0) < _MAIN_PICTURE * ink.sum()
    return len(symbols) >= _MANY and bool(is_crossed or has_no_main_picture)
