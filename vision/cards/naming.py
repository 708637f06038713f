"""Which taught picture a view shows, if any."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from PIL import Image

from vision.arrays import Array, Picture
from vision.cards.inputs import EMBEDDING, as_view
from vision.cards.likeness import likeness
from vision.photos import as_jpeg
from vision.tiles.models import Net

# Set on rendered decks, by `benchmarks/card_naming.py`.
_SHORTLISTED, _NAMED, _CERTAIN = 0.5, 0.7, 0.85
_EMBEDDER_SHARE = 0.65
_SHORTLIST = 3
_CLEAR_LEAD = 0.1


@dataclass(frozen=True)
class Snapshot:
    """One sight of a taught picture. Only the JPEG is saved, so any embedder can read it."""

    jpeg: bytes = field(repr=False)
    _embedded: dict[tuple[Net, int], Array] = field(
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


class Gallery:
    """A deck's pictures by id, embedded every way up that they can be seen."""

    def __init__(
        self, pictures: Mapping[int, Sequence[Snapshot]], pictures_per_card: int, embedder: Net
    ) -> None:
        self.pictures_per_card, self._embedder = pictures_per_card, embedder
        self._turns = range(0, 4, pictures_per_card)
        self._entries = [
            (picture, snapshot, turns)
            for picture, snapshots in pictures.items()
            for snapshot in snapshots
            for turns in self._turns
        ]
        vectors = [snapshot.vector(embedder, turns) for _, snapshot, turns in self._entries]
        self._vectors = np.reshape(vectors, (-1, EMBEDDING))

    def name(self, view: Picture) -> Naming:
        ranked = self.candidates(view)
        if not ranked or ranked[0].score < _NAMED:
            return Naming(score=ranked[0].score if ranked else 0)
        best, rival = ranked[0], ranked[1].score if ranked[1:] else 0
        clear = min((best.score - _NAMED) / (_CERTAIN - _NAMED), (best.score - rival) / _CLEAR_LEAD)
        return Naming(best.picture, 0.5 + 0.5 * min(1, clear), best.score, best.turns)

    def candidates(self, view: Picture) -> list[Naming]:
        """The few pictures that it could be, best first."""
        cosines = self._vectors @ self._embedder(view[None])[0, :EMBEDDING]
        floor = max(_SHORTLISTED, cosines.max(initial=0) - 0.15)
        shortlist: dict[int, list[Naming]] = {}
        for entry in np.argsort(-cosines)[: np.count_nonzero(cosines >= floor)]:
            picture, snapshot, turns = self._entries[entry]
            if picture not in shortlist and len(shortlist) == _SHORTLIST:
                break
            tried = shortlist.setdefault(picture, [])
            if not tried or (len(tried) == 1 and tried[0].score < _CERTAIN):
                alike = likeness(view, np.rot90(snapshot.view, turns))
                score = _EMBEDDER_SHARE * float(cosines[entry]) + (1 - _EMBEDDER_SHARE) * alike
                tried.append(Naming(picture, 0, score, turns))
        best = (max(tried, key=lambda naming: naming.score) for tried in shortlist.values())
        return sorted(best, key=lambda naming: -naming.score)

    def guess_turns(self, view: Picture) -> int:
        """How far a picture never seen before seems to lie from upright."""
        said = self._embedder(np.stack([np.rot90(view, turns) for turns in range(4)]))
        votes = sum(np.roll(logits, -turns) for turns, logits in enumerate(said[:, EMBEDDING:]))
        return max(self._turns, key=np.asarray(votes).__getitem__)
