"""What the camera makes of playing cards and Uno cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from vision.arrays import Picture, Points

Pack: TypeAlias = Literal["standard", "uno"]


@dataclass(frozen=True, eq=False)
class Face:
    """One face-up card, however many of its indices show."""

    guess: str  # such as `10H` or `red-draw2`
    sure: bool
    outline: Points  # four corners; estimated where the card is covered
    index: Points  # the centre of each index that shows
    whole: bool  # whether nothing lies on it

    @property
    def centre(self) -> Points:
        middle: Points = self.outline.mean(axis=0)
        return middle

    def mirrored(self, width: int) -> "Face":
        """Return it as it lies in the mirror image of a picture of this width."""
        outline, index = self.outline[[1, 0, 3, 2]], self.index.copy()  # clockwise again
        for points in outline, index:
            points[:, 0] = width - 1 - points[:, 0]
        return replace(self, outline=outline, index=index)


@dataclass(frozen=True, eq=False)
class Look:
    """The table, once something on it has changed and come to rest."""

    picture: Picture
    faces: tuple[Face, ...]  # all that show
    landed: tuple[Face, ...] = ()  # those that were not there before, the lowest first
    gone: tuple[Face, ...] = ()  # those now covered or taken away
    time: float | None = None  # seconds; None for a photo


FaceReader: TypeAlias = Callable[[Picture], tuple[Face, ...]]
