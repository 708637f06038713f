"""A rendered card game as a webcam would see it, hands and all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Picture, Points
from vision.capture.video import Frame
from vision.cards.inputs import sides
from vision.render.cards.table import CARD_LENGTH, CardTable, Laid
from vision.render.film import FRAME_RATE
from vision.render.hands import reach
from vision.render.optics import smeared
from vision.render.rng import Rng

_AWAY = (15, 6, 0, 6, 15)  # centimetres that a hand is short of its card's place, frame by frame
TOUCHES = _AWAY.index(0)
_GRIP, _FINGER = 7.5, 1.4  # centimetres: from the card's middle to the palm, and a finger's width


@dataclass(frozen=True)
class Reach:
    """A hand lays a card, or with `lifts` takes away one that is lying there."""

    card: Laid
    bearing: float = 90  # of the player, in degrees clockwise from the picture's right
    after: int = 0  # frames
    lifts: bool = False

    @property
    def homeward(self) -> Points:
        return np.array([np.cos(np.radians(self.bearing)), np.sin(np.radians(self.bearing))])


class CardFilm:
    """Each method yields the frames of one thing happening, and the clock runs on between them."""

    def __init__(self, table: CardTable, cards: Iterable[Laid] = ()) -> None:
        self._table, self._frames = table, 0
        self.smear = 0.0  # of a moving hand and its card, as a share of the picture's width
        self.player: object = None  # decides the skin and sleeve; by default the bearing does
        self.cut_to(cards)

    def looks_of(self, bearing: float) -> Rng:
        return Rng(f"player at {bearing if self.player is None else self.player}")

    def cut_to(self, cards: Iterable[Laid], table: CardTable | None = None) -> None:
        """From the next frame on, these cards lie there."""
        self._table, self.cards = table or self._table, list(cards)
        self._in_still: list[Laid] | None = None

    @property
    def _still(self) -> Picture:
        """The cards that lie on the table, photographed once for as long as they stay."""
        if self._in_still is None or [*map(id, self.cards)] != [*map(id, self._in_still)]:
            self._photo, self._in_still = self._table.photograph(self.cards).picture, [*self.cards]
        return self._photo

    def wait(self, seconds: float) -> Iterator[Frame]:
        for _ in range(round(seconds * FRAME_RATE)):
            yield self._frame(self._still)

    def play(self, *reaches: Reach) -> Iterator[Frame]:
        for now in range(max(one.after for one in reaches) + len(_AWAY)):
            moving = [(r, now - r.after) for r in reaches if 0 <= now - r.after < len(_AWAY)]
            for one, step in moving:
                if step == TOUCHES and not one.lifts:
                    self.cards.append(one.card)
                elif step == TOUCHES + 1 and one.lifts:
                    self.cards = [card for card in self.cards if card is not one.card]
            yield self._frame(self._with_hands(moving))

    def draw(self, pile: Laid, bearing: float = 90) -> Iterator[Frame]:
        """A hand takes the top card of a neat pile, which looks the same afterwards."""
        self.cards.append(top := replace(pile))
        yield from self.play(Reach(top, bearing, lifts=True))

    def _with_hands(self, moving: Sequence[tuple[Reach, int]]) -> Picture:
        carried = [
            _shifted(one.card, one.homeward * _AWAY[step])
            for one, step in moving
            if (step > TOUCHES if one.lifts else step < TOUCHES)
        ]
        cards = [*self.cards, *carried]
        canvas = (self._table.photograph(cards).picture if carried else self._still).astype(
            np.float32
        )
        # Of several cards that one player moves at once, the hand is on the last.
        for one, step in {one.bearing: (one, step) for one, step in moving}.values():
            grip = self._table.corners_of(_shifted(one.card, one.homeward * (_AWAY[step] + _GRIP)))
            finger = _FINGER * sides(grip).max() / CARD_LENGTH
            reach(
                canvas,
                grip.mean(axis=0),
                np.radians(one.bearing),
                finger,
                self.looks_of(one.bearing),
            )
        picture = np.clip(canvas, 0, 255).astype(np.uint8)
        if self.smear and moving and all(step != TOUCHES for _, step in moving):
            return smeared(picture, self._still, moving[0][0].bearing, self.smear)
        return picture

    def _frame(self, picture: Picture) -> Frame:
        self._frames += 1
        return Frame(picture, (self._frames - 1) / FRAME_RATE)


def _shifted(card: Laid, by: Points) -> Laid:
    return replace(card, x=card.x + by[0], y=card.y + by[1])
