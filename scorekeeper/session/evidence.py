"""What the camera saw of a move. Saved games hold these records, field for field."""

from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct, structs

Piece = TypeVar("Piece")
Polygon: TypeAlias = tuple[tuple[float, float], ...]  # in shares of a picture's width and height


class Sighting(Struct, Generic[Piece], frozen=True, omit_defaults=True):
    """A card in a picture, as the camera best guessed it."""

    card: Piece
    outline: Polygon
    doubts: tuple[str | int, ...] = ()  # the card, or those of its pictures, that are only guesses

    @property
    def sure(self) -> bool:
        return not self.doubts


class Filmstrip(Struct, frozen=True):
    """The layout of a picture that is a sheet of frames, in which two cards land."""

    columns: int
    first: int  # the frame in which the first card is down
    second: int
    times: tuple[int, ...]  # of each frame, in milliseconds from the first card's

    @property
    def lead(self) -> float:
        """The seconds between the two cards."""
        return self.times[self.second] / 1000


class Arm(Struct, frozen=True):
    """The arm that made a move in a live picture."""

    side: int | None  # in degrees clockwise from the picture's right, unless it was unclear
    seat: int | None  # whose the move was taken to be, before any player's word


class Evidence(Struct, Generic[Piece], frozen=True, omit_defaults=True):
    """A picture, and what it shows."""

    sightings: tuple[Sighting[Piece], ...] = ()
    squares: tuple[int, int, int, int] | None = None  # of a board: top, left, rows and columns
    places: tuple[tuple[int, int], ...] = ()  # on the table, in thousandths of the view's width
    film: Filmstrip | None = None
    arm: Arm | None = None
    jpeg: bytes | None = None  # only on its way to the store, which keeps it in a column of its own

    def without_jpeg(self) -> "Evidence[Piece]":
        return structs.replace(self, jpeg=None)

    def by_arm(self, side: float | None, seat: int | None) -> "Evidence[Piece]":
        return structs.replace(self, arm=Arm(None if side is None else round(side), seat))


AnyEvidence: TypeAlias = Evidence[Any]
SavedEvidence: TypeAlias = Evidence[str | tuple[int, int]]  # a named card, or two pictures' ids
NO_EVIDENCE: AnyEvidence = Evidence()


def rounded(outline: list[list[float]]) -> Polygon:
    """Return an outline as it is saved, to a thousandth of the picture."""
    return tuple((round(x, 3), round(y, 3)) for x, y in outline)
