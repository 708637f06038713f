"""Whether the camera is mirrored, which tells a picture from its mirror image in the same deck."""

from collections.abc import Iterable

from vision.cards.taught.naming import Naming

_CLEARLY_BETTER = 0.15  # between two scores; two sights of one picture differ by less


def mirror_votes(namings: Iterable[Naming]) -> int:
    """Return how many pictures fit only in a mirror, less how many fit only as taught."""
    return sum(lean for _, lean in {(naming.picture, _lean(naming)) for naming in namings})


def seen_by(naming: Naming, mirrored: bool) -> Naming:
    """Return the naming for a camera known to be mirrored, or known not to be."""
    if has_twin(naming) or _lean(naming) == (-1 if mirrored else 1):
        return naming.sides[mirrored]
    return naming


def _lean(naming: Naming) -> int:
    if naming.picture is None or not naming.sides:
        return 0
    lead = naming.sides[1].score - naming.sides[0].score
    return (lead > _CLEARLY_BETTER) - (lead < -_CLEARLY_BETTER)


def has_twin(naming: Naming) -> bool:
    """Return whether it fits one picture as taught, and about as well another in a mirror."""
    return len({side.picture for side in naming.sides} - {None}) == 2 and not _lean(naming)
