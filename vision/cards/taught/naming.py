"""Which taught picture a view shows, if any."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from PIL import Image

from vision.arrays import Array, Picture, Points
from vision.capture.photos import as_jpeg
from vision.cards.inputs import EMBEDDING, UNIT, as_view, cut_view, on_card, overlaid, sides
from vision.cards.taught.landmarks import Atlas, Landmarks, landmarks
from vision.cards.taught.likeness import likeness
from vision.cards.taught.models import CardModels
from vision.net import Net

SHARE_KEY = "tableside_share"  # in the notes of an embedder that has been tuned to a deck

# Set on rendered decks. `benchmarks/card_naming.py` shows what a change does.
_SHORTLISTED, _NAMED, _CERTAIN = 0.4, 0.7, 0.8
_EMBEDDER_SHARE = 0.35
_SHORTLIST = 3
_CLEAR_LEAD, _STRAIN_COST = 0.1, 0.3
_TWIN_COST, _TWIN_ODDS = 0.3, (-1.2, 1.5)  # the comparer's logits at which none and all is paid
_MIRROR_COST = 0.04  # A camera is seldom mirrored for only one of teaching and play.
_SYMMETRICAL = 0.7  # a likeness to its own reflection, which would then be named as it
_WORTH_A_LOOK, _ASKEW = 0.4, 0.03  # a score, and how far off the view must be to cut it again


@dataclass(frozen=True)
class Snapshot:
    """One sight of a taught picture. Only the JPEG is saved, so any embedder can read it."""

    jpeg: bytes = field(repr=False)
    _embedded: dict[tuple[Net, int], Array] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )
    _landmarks: dict[int, Landmarks] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @classmethod
    def of(cls, picture: Picture) -> Self:
        return cls(as_jpeg(np.ascontiguousarray(picture), quality=92))

    @property
    def picture(self) -> Picture:
        with Image.open(io.BytesIO(self.jpeg), formats=["JPEG"]) as image:
            return np.asarray(image.convert("RGB"))

    @cached_property
    def view(self) -> Picture:
        return as_view(self.picture)

    @cached_property
    def mirrored(self) -> "Snapshot":
        return Snapshot.of(self.picture[:, ::-1])

    @cached_property
    def is_like_an_arrow(self) -> bool:
        """Whether its top mirrors its bottom, and yet its left does not mirror its right."""
        view = self.view
        return likeness(view, view[::-1])[0] > _SYMMETRICAL > likeness(view, view[:, ::-1])[0]

    def landmarks(self, pixels: int) -> Landmarks:
        if pixels not in self._landmarks:
            picture = self.picture
            self._landmarks[pixels] = landmarks(picture, pixels / max(picture.shape), most=pixels)
        return self._landmarks[pixels]

    def vector(self, embedder: Net, turns: int) -> Array:
        if (embedder, turns) not in self._embedded:
            said = embedder(np.rot90(self.view, turns)[None])
            self._embedded[embedder, turns] = said[0, :EMBEDDING]
        return self._embedded[embedder, turns]


@dataclass(frozen=True)
class Naming:
    picture: int | None = None
    sureness: float = 0  # of that picture, from 0.5 to 1; 0 for none
    score: float = 0  # of the nearest picture, named or not
    turns: int = 0  # quarter turns anticlockwise, from the picture as taught to the view
    corners: Points = field(default_factory=lambda: UNIT, compare=False, repr=False)  # as it fits
    # What it would be if the camera were known to be plain, and if it were known to be mirrored.
    sides: tuple["Naming", ...] = field(default=(), compare=False, repr=False)

    @property
    def certain(self) -> bool:
        return self.picture is not None and self.score >= _CERTAIN


class Gallery:
    """A deck's pictures by id, embedded every way that they can be seen, even in a mirror."""

    def __init__(
        self, pictures: Mapping[int, Sequence[Snapshot]], pictures_per_card: int, models: CardModels
    ) -> None:
        embedder, self._comparer = models.embedder, models.comparer
        self.pictures_per_card, self._embedder = pictures_per_card, embedder
        self._pictures, self._share = (
            pictures,
            float(embedder.notes.get(SHARE_KEY, _EMBEDDER_SHARE)),
        )
        self._entries = [
            (picture, snapshot.mirrored if mirrored else snapshot, turns, mirrored)
            for picture, snapshots in pictures.items()
            for snapshot in snapshots
            for turns in range(0, 4, pictures_per_card)
            for mirrored in (False, True)
        ]
        vectors = [snapshot.vector(embedder, turns) for _, snapshot, turns, _ in self._entries]
        self._vectors = np.reshape(vectors, (-1, EMBEDDING))

    @property
    def picture_pixels(self) -> int:
        """The longer side to which a picture is scaled to look for landmarks."""
        return 220 if self.pictures_per_card == 1 else 106

    @property
    def card_pixels(self) -> int:
        return 220 if self.pictures_per_card == 1 else 160

    def atlas(self) -> Atlas | None:
        pixels = self.picture_pixels
        sights = {
            id: [snapshot.landmarks(pixels) for snapshot in (*own[:3], own[0].mirrored)]
            for id, own in self._pictures.items()
        }
        return Atlas(sights) if sights else None

    def name(self, picture: Picture, corners: Points) -> Naming:
        """Return the naming of what lies between these corners, which may be a little off."""
        best, fitted = self._name(cut_view(picture, corners)), corners
        for _ in range(2):
            if not _WORTH_A_LOOK < best.score < 0.88 or np.abs(best.corners - UNIT).max() < _ASKEW:
                break
            moved = on_card(fitted, best.corners)
            strain = float(np.abs(moved - corners).max() / sides(corners).max())
            # Pulled far enough, any blob fits any other.
            again = self._name(cut_view(picture, moved), _STRAIN_COST * strain)
            if again.score <= best.score:
                break
            best, fitted = again, moved
        both = tuple(replace(side, corners=on_card(fitted, side.corners)) for side in best.sides)
        return replace(best, corners=on_card(fitted, best.corners), sides=both)

    def _name(self, view: Picture, cost: float = 0) -> Naming:
        plain, mirrored = self._candidates(view, cost)
        either = plain + [replace(each, score=each.score - _MIRROR_COST) for each in mirrored]
        return replace(_best_of(either), sides=(_best_of(plain), _best_of(mirrored)))

    def _candidates(self, view: Picture, cost: float) -> tuple[list[Naming], list[Naming]]:
        """Return how well the few likeliest pictures fit: as taught, and mirrored."""
        cosines = self._vectors @ self._embedder(view[None])[0, :EMBEDDING]
        floor = max(_SHORTLISTED, cosines.max(initial=0) - 0.2)
        shortlist: dict[int, tuple[list[Naming], list[Naming]]] = {}  # as taught, and mirrored
        for entry in np.argsort(-cosines)[: np.count_nonzero(cosines >= floor)]:
            picture, snapshot, turns, mirrored = self._entries[entry]
            if picture not in shortlist and len(shortlist) == _SHORTLIST:
                break
            tried = shortlist.setdefault(picture, ([], []))[mirrored]
            if not tried or (len(tried) == 1 and tried[0].score < _CERTAIN):
                alike, corners = likeness(view, taught := np.rot90(snapshot.view, turns))
                score = self._share * float(cosines[entry]) + (1 - self._share) * alike
                if score > _NAMED:
                    differs = self._comparer(overlaid(view, taught, corners)[None]).item()
                    score -= _TWIN_COST * float(np.interp(differs, _TWIN_ODDS, (0, 1)))
                tried.append(Naming(picture, 0, score - cost, turns, corners))
        plain, flipped = ([n for both in shortlist.values() for n in both[side]] for side in (0, 1))
        return plain, flipped

    def is_like_an_arrow(self, picture: int) -> bool:
        """Return whether the picture on a card turned round looks like its mirror image."""
        return self.pictures_per_card == 2 and self._pictures[picture][0].is_like_an_arrow


def _best_of(candidates: Sequence[Naming]) -> Naming:
    """Return the best with its sureness, or with no picture if it fits too poorly."""
    best = max(candidates, key=lambda naming: naming.score, default=Naming())
    if best.score < _NAMED:
        return replace(best, picture=None)
    rival = max((other.score for other in candidates if other.picture != best.picture), default=0)
    clear = min((best.score - _NAMED) / (_CERTAIN - _NAMED), (best.score - rival) / _CLEAR_LEAD)
    return replace(best, sureness=0.5 + 0.5 * min(1, clear))
