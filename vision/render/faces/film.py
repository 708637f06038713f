"""Named playing cards or Uno cards on a rendered table, for tests and demos."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Picture
from vision.capture.video import Frame
from vision.cards.indexed.names import Pack
from vision.cards.inputs import sides
from vision.cards.seen import BACK
from vision.render.cards.designs import TwoPictures
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import CARD_LENGTH, CardSetting, CardTable, Laid
from vision.render.faces.standard import StandardMaker
from vision.render.faces.uno import UnoMaker
from vision.render.film import FRAME_RATE
from vision.render.hands import reach
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

TABLE = CardSetting(seed=-7, span=48, size=(960, 540), pose=Pose(tilt=12), wear=0.1)
Spot = tuple[float, float]  # centimetres from the middle of the table, with y towards the foot

_FINGER = 1.4  # centimetres
_PILE = 6  # centimetres from a spot, within which a card is on its pile


class FaceFilm(CardFilm):
    """Nothing happens until a method's frames have been drawn from it."""

    def __init__(
        self,
        pack: Pack,
        setting: CardSetting = TABLE,
        maker: StandardMaker | UnoMaker | None = None,
    ) -> None:
        usual = (
            UnoMaker(1)
            if pack == "uno"
            else StandardMaker(1, letters="AJQK", four=False, index=0.2)
        )
        self._maker, self._rng = maker or usual, Rng(f"piles {setting.seed}")
        super().__init__(CardTable(setting))

    @property
    def photo(self) -> Picture:
        return self._still

    def card(self, name: str, at: Spot = (0, 0), degrees: float = 0) -> Laid:
        if name != BACK:
            side = self._maker.face(name).picture
        else:
            side = (
                self._maker.back().picture
                if isinstance(self._maker, UnoMaker)
                else TwoPictures(self._table.setting.seed).back()
            )
        return Laid(side, *at, degrees)

    def row(self, names: Sequence[str], at: Spot = (0, 0), step: float = 7.5) -> list[Laid]:
        """Centred on `at`. A step of 2 fans them, with one index of each showing."""
        left = at[0] - step * (len(names) - 1) / 2
        return [self.card(name, (left + step * n, at[1])) for n, name in enumerate(names)]

    def lay_out(self, rows: Sequence[Sequence[str]]) -> None:
        """Cut to these cards in rows that begin at the left, as untidily as people lay them."""
        left, top, rng = -4 * (len(rows[0]) - 1), -5.25 * (len(rows) - 1), self._rng
        self.cut_to(
            self.card(
                name,
                (rng.gauss(left + 8 * col, 0.3), rng.gauss(top + 10.5 * row, 0.3)),
                rng.gauss(0, 3),
            )
            for row, names in enumerate(rows)
            for col, name in enumerate(names)
        )

    def tossed(self, name: str, at: Spot = (0, 0)) -> Laid:
        """A little askew, and to the other side each time, as cards fall on a pile."""
        rng, side = self._rng, (-1) ** len(self._pile(at))
        place = at[0] + side * rng.uniform(0.3, 0.8), at[1] + rng.uniform(-0.6, 0.6)
        return self.card(name, place, rng.uniform(-14, 14))

    def land(self, *names: str, at: Spot = (0, 0), bearing: float = 90) -> Iterator[Frame]:
        """A hand puts cards on a pile, lowest first and fanned. It takes 7/8 of a second."""
        first = self.tossed(names[0], at)
        fanned = [
            self.card(name, (first.x + 2.2 * n, first.y + 0.4 * n), first.degrees + 5 * n)
            for n, name in enumerate(names)
        ]
        yield from self.play(*(Reach(card, bearing) for card in fanned))
        yield from self.wait(0.25)

    def lift(self, at: Spot = (0, 0), bearing: float = 90) -> Iterator[Frame]:
        """A hand takes a pile's top card away."""
        yield from self.play(Reach(self._pile(at)[-1], bearing, lifts=True))
        yield from self.wait(0.25)

    def sweep(self, at: Spot = (0, 0), bearing: float = 90) -> Iterator[Frame]:
        """A hand takes the whole pile away."""
        yield from self.play(*(Reach(card, bearing, lifts=True) for card in self._pile(at)))
        yield from self.wait(0.5)

    def nudge(self, at: Spot = (0, 0), by: Spot = (1, 0.5), bearing: float = 90) -> Iterator[Frame]:
        """A hand shifts a pile's top card."""
        top = self._pile(at)[-1]
        moved = replace(top, x=top.x + by[0], y=top.y + by[1])
        yield self._with_hand(at, bearing, 6)
        self.cut_to([moved if card is top else card for card in self.cards])
        yield self._with_hand(at, bearing, 8)
        yield from self.wait(0.5)

    def slap(
        self, at: Spot = (0, 0), bearing: float = 90, seconds: float = 0.75
    ) -> Iterator[Frame]:
        """A hand comes down flat on a pile, stays for so long, and leaves it as it was."""
        yield self._with_hand(at, bearing, 12)
        down = self._with_hand(at, bearing, 0)
        yield down
        for _ in range(round(seconds * FRAME_RATE) - 1):
            yield self._frame(down.picture)
        yield self._with_hand(at, bearing, 12)
        yield from self.wait(0.25)

    def _pile(self, at: Spot) -> list[Laid]:
        return [card for card in self.cards if np.hypot(card.x - at[0], card.y - at[1]) < _PILE]

    def _with_hand(self, at: Spot, bearing: float, short_by: float) -> Frame:
        angle, canvas = np.radians(bearing), self._still.astype(np.float32)
        x, y = at[0] + short_by * np.cos(angle), at[1] + short_by * np.sin(angle)
        palm = self._table.corners_of(Laid(np.empty((3, 2)), x, y))
        finger = 1.5 * _FINGER * sides(palm).max() / CARD_LENGTH
        reach(canvas, palm.mean(axis=0), angle, finger, self.looks_of(bearing))
        return self._frame(np.clip(canvas, 0, 255).astype(np.uint8))
