"""Working out a card from its pictures, as in a pile whose edges cannot be told apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.cards import inputs
from vision.cards.taught.finding import Box, Region, outlines
from vision.cards.taught.landmarks import Atlas, landmarks
from vision.cards.taught.models import CardModels
from vision.cards.taught.naming import Gallery, Naming

_TRIES = 6
_SAME_OUTLINE = 0.75
_SEAM = 0.14  # card lengths by which two halves may miss each other


@dataclass(frozen=True, eq=False)
class Recognised:
    """A card with one picture named at least, in order from its first two corners."""

    corners: Points
    namings: tuple[Naming, ...]

    @property
    def score(self) -> float:
        return min(naming.score for naming in self.namings)


def search(
    picture: Picture,
    gallery: Gallery,
    atlas: Atlas | None,
    region: Region,
    zoom: float,
    settled: Sequence[Points],
    models: CardModels | None,
) -> list[Recognised]:
    """Return the cards that show whole in a region, best first, but for those that are settled.

    With `models` to outline it, a card may have one picture that is untaught.
    """
    found: list[Recognised] = []
    taken, tries = list(settled), _TRIES
    for corners in _sightings(picture, atlas, region, zoom) if atlas else ():
        if any(inputs.holds(card, corners.mean(axis=0)) for card in taken):
            continue
        if (tries := tries - 1) < 0:
            break
        first = gallery.name(picture, corners)
        if first.picture is not None and (card := _completed(picture, gallery, first, models)):
            found.append(card)
            if all(naming.certain for naming in card.namings):
                taken.append(card.corners)
    return sorted(found, key=lambda card: -card.score)


def closer_look(picture: Picture, gallery: Gallery, corners: Points) -> Iterator[Naming]:
    """Yield namings for what lies at about these corners, however askew they are."""
    if (atlas := gallery.atlas()) is None:
        return
    middle, size = corners.mean(axis=0), inputs.sides(corners).max()
    left, top, right, bottom = np.ravel([middle - 0.7 * size, middle + 0.7 * size])
    near = _sightings(picture, atlas, (left, top, right, bottom), gallery.picture_pixels / size)
    for sighting in [found for found in near if inputs.overlap(found, corners) > 0.35][:2]:
        yield gallery.name(picture, sighting)


def _sightings(picture: Picture, atlas: Atlas, region: Region, zoom: float) -> list[Points]:
    left, top, right, bottom = np.maximum(region, 0).astype(int)
    part = picture[top:bottom, left:right]
    if min(part.shape[:2]) < 16:
        return []
    return [corners + (left, top) for corners in atlas.sightings(landmarks(part, min(zoom, 2)))]


def _completed(
    picture: Picture, gallery: Gallery, first: Naming, models: CardModels | None
) -> Recognised | None:
    if gallery.pictures_per_card == 1:
        return Recognised(first.corners, (first,))
    # The other picture may be at its head or its foot.
    above, below = (
        gallery.name(picture, inputs.on_card(first.corners, inputs.UNIT + (0, side)))
        for side in (-1, 1)
    )
    upper, lower = (above, first) if above.score > below.score else (first, below)
    if (corners := joined(upper, lower)) is not None:
        return Recognised(corners, (upper, lower))
    return _with_a_stranger(picture, first, models) if models and first.certain else None


def _with_a_stranger(picture: Picture, known: Naming, models: CardModels) -> Recognised | None:
    """Return the uncovered card that has this picture and an untaught one, if it has an outline."""
    guesses = (inputs.on_card(known.corners, inputs.UNIT * (1, 2) - (0, up)) for up in (0, 1))
    fits = [
        (fit.sureness - fit.under.mean(), Recognised(guess, (known, Naming())[:: 1 - 2 * up]))
        for up, guess in enumerate(guesses)
        for fit in outlines(picture, [Box(guess, 1, 0, False)], models)
        if fit.on_top and inputs.overlap(fit.corners, guess) > _SAME_OUTLINE
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


def joined(upper: Naming, lower: Naming) -> Points | None:
    """The corners of the card that two pictures would make, if they could make one."""
    if upper.picture is None or lower.picture is None or upper.picture == lower.picture:
        return None
    corners = np.vstack([upper.corners[:2], lower.corners[2:]]).astype(np.float32)
    seam = np.linalg.norm(upper.corners[2:].mean(axis=0) - lower.corners[:2].mean(axis=0))
    meet = seam < _SEAM * inputs.sides(corners).max()
    return corners if meet and cv2.isContourConvex(corners) else None
