"""What is wrong with the camera's view, if anything."""

from enum import Enum

import numpy as np

from vision.arrays import Picture
from vision.tiles.centring import leaves_picture
from vision.tiles.crosswords import beside
from vision.tiles.reading import SURE, Reading

_DARK, _DIM = 28, 60  # the grey level that a tenth of the picture exceeds
# Where reading fails, as `benchmarks.hard_views --sweep` finds.
FEWEST_PIXELS = 10  # across a square, the way it looks narrower
STEEPEST = 66.5  # degrees from overhead
# With no board there are no lines to go by, and tiles get no allowance for their thickness.
_FEWEST_PIXELS_IMPROV, _STEEPEST_IMPROV = 15, 56
HAND_SQUARES = 2


class Trouble(Enum):
    TOO_DARK = "Too dark: switch on a lamp."
    NO_BOARD = "No board in view: point the camera at it, or place its corners yourself."
    HAND = "Hand in the way: waiting for a clear board."
    CUT_OFF = "Board cut off: move the camera until all four corners show."
    OFF_CENTRE = "The grid may be a row off: uncover the board's edges, or place its corners."
    TOO_STEEP = "Camera too low: raise it so that it looks down on the board."
    TOO_FAR = "Board too small in the picture: bring the camera closer."
    UNCLEAR = "Letters hard to make out: check the focus, and move any lamp that glares."
    MAY_BE_CLOTH = "These squares may be only a cloth: if they are the board, lay the first word."
    NO_WORD = "These squares may be only a cloth: if they are the board, lay two tiles or more."
    # With no board. A game starts with no tiles, so the first is worded as no fault.
    NO_TILES = "Looking for the tiles: keep them together, near the middle of the picture."
    HAND_OVER_TILES = "Hand in the way: waiting for a clear view."
    TILES_CUT_OFF = "Tiles at the edge of the picture: slide them in, or move the camera."
    TILES_TOO_STEEP = "Camera too low: raise it so that it looks down on the tiles."
    TILES_TOO_FAR = "Tiles too small in the picture: bring the camera closer."

    @property
    def blinds(self) -> bool:
        """Whether no turn can be taken from such a view."""
        unseen = Trouble.TOO_DARK, Trouble.NO_BOARD, Trouble.NO_TILES, Trouble.NO_WORD
        return self.is_hand or self in unseen

    @property
    def is_hand(self) -> bool:
        return self in (Trouble.HAND, Trouble.HAND_OVER_TILES)


def trouble_with(
    picture: Picture, reading: Reading | None, *, improv: bool = False, hand: bool | None = None
) -> Trouble | None:
    """Return what is most wrong with the view, or None if it is good.

    `improv` is for the readings of a `CrosswordFollower`.
    `hand` is what a `Cover` says. Without it, anything on a few squares is taken for a hand.
    """
    brightness = np.percentile(picture[::16, ::16].max(axis=-1), 90)
    if brightness < (_DARK if reading else _DIM):
        return Trouble.TOO_DARK
    if reading is None:
        return Trouble.NO_TILES if improv else Trouble.NO_BOARD
    if reading.may_be_cloth and reading.tiles:  # A turn would fix the game's board for good.
        return Trouble.NO_WORD
    if reading.survey.hidden.sum() >= HAND_SQUARES if hand is None else hand:
        return Trouble.HAND_OVER_TILES if improv else Trouble.HAND
    if improv and not reading.tiles:
        return None
    if is_cut_off(picture, reading, improv=improv):
        return Trouble.TILES_CUT_OFF if improv else Trouble.CUT_OFF
    if reading.may_be_shifted:
        return Trouble.OFF_CENTRE
    if reading.grid.tilt > (_STEEPEST_IMPROV if improv else STEEPEST):
        return Trouble.TILES_TOO_STEEP if improv else Trouble.TOO_STEEP
    if min(reading.grid.spans) < (_FEWEST_PIXELS_IMPROV if improv else FEWEST_PIXELS):
        return Trouble.TILES_TOO_FAR if improv else Trouble.TOO_FAR
    if reading.may_be_cloth:
        return Trouble.MAY_BE_CLOTH
    tiles = reading.confidence[(reading.occupied > 0.5) & reading.visible]
    return Trouble.UNCLEAR if len(tiles) >= 6 and (tiles < SURE).mean() > 0.3 else None


def is_cut_off(picture: Picture, reading: Reading, *, improv: bool = False) -> bool:
    """Return whether the board, or with `improv` the crossword, may go on beyond the picture."""
    if reading.is_boxed:
        around = beside(np.pad(reading.occupied > 0.5, 1))
        return not reading.grid.padded(1).within(picture)[around].all()
    return _tiles_cut_off(reading) if improv else leaves_picture(picture, reading.survey)


def _tiles_cut_off(reading: Reading) -> bool:
    """Whether a word may go on beyond the picture."""
    return not reading.survey.in_view[beside(reading.occupied > 0.5)].all()
