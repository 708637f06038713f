"""What the camera saw of a move: a picture, and where each card lies in it."""

from collections.abc import Iterable, Sequence

from referee.core.picture_cards import UNKNOWN, Card, PictureId
from scorekeeper.cards.close_up import close_up
from scorekeeper.session.evidence import Evidence, Polygon, Sighting
from vision.arrays import Picture, Points
from vision.cards.taught.reading import SeenCard

_SURE = 0.65


def card_of(seen: SeenCard) -> Card:
    """Return a card's pictures, with UNKNOWN for one that is covered, face down or untaught."""
    upper, lower = (UNKNOWN if picture is None else picture for picture in seen.pictures)
    return upper, lower


def doubts_of(seen: SeenCard) -> tuple[PictureId, ...]:
    """Return the pictures that are only the camera's best guess."""
    return tuple(h.picture for h in seen.halves if h.picture is not None and h.sureness < _SURE)


def sighting_of(seen: SeenCard, outline: Polygon) -> Sighting[Card]:
    return Sighting(card_of(seen), outline, doubts_of(seen))


def photographed(
    picture: Picture, cards: Sequence[SeenCard], places: Iterable[Points] = ()
) -> Evidence[Card]:
    """Return a picture of these cards. All else is cut away or blurred, since hands are secret."""
    if not cards:
        return Evidence()
    jpeg, outlines = close_up(picture, [card.corners for card in cards])
    sightings = tuple(map(sighting_of, cards, outlines))
    return Evidence(sightings, places=tuple((round(x), round(y)) for x, y in places), jpeg=jpeg)
