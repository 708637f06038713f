"""What a card game keeps besides its moves. Saved games hold these, field for field."""

from dataclasses import dataclass

from referee.core.picture_cards import Card, PictureId
from scorekeeper.cards.table import CardNotes


@dataclass(frozen=True)
class Face:
    """One of the deck's pictures, as the game last knew it."""

    id: PictureId
    name: str
    digest: str  # of its JPEG, in the album
    people: int | None = None  # if the count is confirmed
    dropped: bool = False  # merged or removed since the game began
    merged_into: PictureId | None = None


@dataclass(frozen=True)
class Notes(CardNotes):
    deck: str = ""  # its name; the settings hold its key
    faces: tuple[Face, ...] = ()
    # The cards that the camera has dealt with. Undo leaves them, so they are not taken up again.
    lying: tuple[Card, ...] = ()
