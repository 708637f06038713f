"""What is known of a user's own pictures, and what the training process is told and says.

Saved examples hold the labels, field for field.
"""

from typing import TypeAlias

import msgspec
import numpy as np

from vision.arrays import Array, Picture, Points, Shape, Square
from vision.cards.inputs import UNIT, Lie
from vision.tiles.grid import Grid

UNKNOWN = "?"  # a square that nobody has vouched for, which is neither learnt nor marked

_Corner: TypeAlias = tuple[float, float]  # shares of the picture's width and height
Corners: TypeAlias = tuple[_Corner, _Corner, _Corner, _Corner]


class TileLabels(msgspec.Struct, frozen=True, tag="tiles"):
    """Of a picture that is all squares, seen from above and upright."""

    rows: tuple[str, ...]
    has_board: bool = True
    origin: Square = (0, 0)  # the game's row and column for the top-left square

    def __post_init__(self) -> None:
        if len({len(row) for row in self.rows}) != 1 or not self.rows[0]:
            raise ValueError("the rows are not of one length")

    @property
    def shape(self) -> Shape:
        return len(self.rows), len(self.rows[0])

    @property
    def symbols(self) -> Array:
        return np.array([list(row) for row in self.rows])

    def grid_on(self, picture: Picture) -> Grid:
        return Grid.from_corners(UNIT * picture.shape[1::-1] - 0.5, self.shape)


class CardLabel(msgspec.Struct, frozen=True):
    corners: Corners
    lie: Lie = Lie.FACE_UP
    disc: Corners | None = None  # the box around it, if it looks round
    measured: bool = False  # whether `disc` has been looked for
    pictures: tuple[int, ...] = ()  # their ids, from its first two corners on, if they are known

    @classmethod
    def at(cls, corners: Points, picture: Picture, lie: Lie = Lie.FACE_UP) -> "CardLabel":
        return cls(as_shares(corners, picture), lie)

    def corners_in(self, picture: Picture) -> Points:
        return np.asarray(np.array(self.corners) * picture.shape[1::-1], np.float32)


def as_shares(corners: Points, picture: Picture) -> Corners:
    shares = (corners / picture.shape[1::-1]).tolist()
    a, b, c, d = ((round(x, 4), round(y, 4)) for x, y in shares)
    return a, b, c, d


class CardLabels(msgspec.Struct, frozen=True, tag="cards"):
    cards: tuple[CardLabel, ...]
    shows_table: bool = True  # or else all but the cards is blurred


class Plan(msgspec.Struct, frozen=True):
    """Everything that a run learns from. Pictures are named by their paths."""

    tiles: dict[str, TileLabels] = {}
    alphabet: str = ""
    cards: dict[str, CardLabels] = {}
    faces: tuple[tuple[bytes, ...], ...] = ()  # more cards, each as the JPEGs of its pictures
    round_cards: bool = False
    all_found: bool = False  # by the shipped nets, so that only the naming is left to learn
    pictures: tuple[tuple[bytes, ...], ...] = ()  # for the namer: the JPEGs of each
    pictures_per_card: int = 2
    pack: dict[str, tuple[bytes, ...]] = {}  # the JPEGs of each card of an odd pack
    length: float = 1  # the share of the usual number of steps to take


class Progress(msgspec.Struct, frozen=True):
    """One line of the training process's output."""

    stage: str = ""
    share: float = 0  # of the whole run
    error: str | None = None


PLAN_FILE, MODELS_FOLDER = "plan.json", "models"  # in a run's folder
