"""Reading the cards of a taught deck for the tracker."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from vision.arrays import Picture
from vision.cards.seen import BACK, Box, Face, lowest_first
from vision.cards.taught.reading import CardReader, SeenCard

UNNAMED = "?"

_SAME_SIZE = 0.27  # as a logarithm; one picture of a card can pass for a card


@dataclass(frozen=True, eq=False)
class TaughtFace(Face):
    card: SeenCard

    def may_be(self, other: Self) -> bool:
        """Return whether they agree in the pictures that are uncovered on both."""
        ours, theirs = (
            Counter(h.picture for h in f.card.halves if h.legible) for f in (self, other)
        )
        return self.card.face_up == other.card.face_up and (ours <= theirs or theirs <= ours)


@dataclass(frozen=True)
class TaughtNamer:
    reader: CardReader
    in_piles: bool = False  # whether only top cards matter, which are much quicker to read
    names: Mapping[int, str] | None = None  # of the pictures that count, if not all do

    def __call__(
        self, picture: Picture, box: Box | None = None, lying: Sequence[Face] = (), effort: int = 0
    ) -> tuple[TaughtFace, ...]:
        cards = self._cards(picture, box, [f for f in lying if isinstance(f, TaughtFace)], effort)
        named = (c for c in cards if self.names is None or set(c.pictures) <= self.names.keys())
        return lowest_first(map(self._face, named))

    def _cards(
        self, picture: Picture, box: Box | None, lying: Sequence[TaughtFace], effort: int
    ) -> list[SeenCard]:
        if box is None:
            return self.reader.read_frame(picture)
        tops = [f for f in lying if f.whole and ((box[0] < f.centre) & (f.centre < box[1])).all()]
        if (
            self.in_piles
            and tops
            and not effort
            and (box[1] - box[0]).max() < 2.4 * tops[-1].length
        ):
            top = min(tops, key=lambda face: float(np.linalg.norm(face.centre - box.mean(axis=0))))
            cards = self.reader.read_pile(picture, top.centre, top.length)
        else:
            # One that was unknown may only have been blurred.
            earlier = [face.card for face in lying if face.sure or not effort]
            # A card that is missed at one scale is often found at another.
            is_close = effort % 2 != self.in_piles
            region = tuple(box.ravel()) if is_close else None
            # A first look at a pile often finds a card in the air, which is worth no search.
            cards = self.reader.read_frame(picture, region, earlier, self.in_piles and not effort)
        if self.in_piles and tops:
            cards = [c for c in cards if abs(np.log(c.length / tops[-1].length)) < _SAME_SIZE]
        return cards

    def _face(self, card: SeenCard) -> TaughtFace:
        names = sorted(
            UNNAMED if id is None else (self.names or {}).get(id, str(id)) for id in card.pictures
        )
        legible = [half.sureness == 1 for half in card.halves if half.legible]
        if card.on_top and len(legible) < len(card.halves):  # The fingers will soon be off it.
            legible = []
        # A picture's middle stands for an index. One picture a card has two, as it has two ends.
        ends = card.corners.reshape(2, 2, 2).mean(axis=1)
        return TaughtFace(
            "+".join(names) if card.face_up else BACK,
            not card.face_up or (bool(legible) and all(legible)),
            card.corners,
            (ends + card.centre) / 2,
            card.on_top,
            card,
        )
