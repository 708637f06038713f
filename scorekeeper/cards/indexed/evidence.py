"""Where the camera's playing cards and Uno cards lie, and their picture."""

from collections.abc import Iterable, Sequence
from math import dist

from referee.core.cards import UNKNOWN, Card
from scorekeeper.cards.close_up import card_length, close_up
from scorekeeper.session.evidence import Evidence, Sighting
from vision.arrays import Picture
from vision.cards.seen import Face, Look

# In card lengths between centres. Cards that lie side by side are 0.7 apart.
ON_IT, BESIDE_IT = 0.62, 1.0


def card_of(face: Face) -> Card:
    """Return the card's name, or UNKNOWN if it is only a guess, which is never ruled on."""
    return face.guess if face.sure else UNKNOWN


def is_near(face: Face, others: Iterable[Face], lengths: float = BESIDE_IT) -> bool:
    reach = lengths * card_length(face.outline)
    return any(dist(face.centre, other.centre) <= reach for other in others)


def is_scrap(face: Face, look: Look) -> bool:
    """Return whether a face is likely an old card that is partly covered.

    An old card whose index is now half covered gets a wild guess, and seems to have landed.
    """
    tops = (other for other in look.faces if other.whole)
    return not face.sure and not face.whole and is_near(face, tops)


def reach_of(face: Face) -> float:
    """Return how far from a pile, in card lengths, this face still counts as played on it.

    An unsure face has to be nearer, since it may be the back of a card beside the pile.
    """
    return BESIDE_IT if face.sure else ON_IT


def photographed(picture: Picture, faces: Sequence[Face]) -> Evidence[Card]:
    """Return a picture of these cards, with all else cut away or blurred."""
    if not faces:
        return Evidence()
    jpeg, outlines = close_up(picture, [face.outline for face in faces])
    sightings = (
        Sighting(face.guess, outline, () if face.sure else (face.guess,))
        for face, outline in zip(faces, outlines, strict=True)
    )
    return Evidence(tuple(sightings), jpeg=jpeg)
