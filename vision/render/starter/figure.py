"""A person, 50 units tall, standing on the origin."""

from dataclasses import dataclass
from typing import Literal

from vision.render.starter import palette as c
from vision.render.starter.pen import Pen, points
from vision.render.starter.props import smile

Hairstyle = Literal["short", "long", "bunches", "curls"]

FAIR, OLIVE, BRONZE, DARK = "#ffd9b8", "#eab586", "#c68a5b", "#9a6340"

# A pose is the left limb and the right, as the viewer sees them: elbow and hand, or knee and foot.
DOWN = "-8,-27 -9,-20", "8,-27 9,-20"
WAVE = "-8,-27 -9,-20", "10,-35 13,-43"
CHEER = "-10,-36 -13,-43", "10,-36 13,-43"
WIDE = "-10,-30 -16,-32", "10,-30 16,-32"
REACH = "0,-26 9,-25", "9,-28 14,-25"
STAND = "-3,-10 -3.5,-2", "3,-10 3.5,-2"
STRIDE = "-4,-10 -8,-2", "6,-11 7,-2"
GLIDE = "-7,-11 -15,-10", "4,-10 3,-2"
SIT = "5,-15 4,-7", "10,-17 10,-9"


@dataclass(frozen=True)
class Person:
    skin: str
    hair: str
    top: str
    trousers: str | None = None  # None wears a dress
    style: Hairstyle = "short"

    def draw(self, p: Pen, arms: tuple[str, str] = DOWN, legs: tuple[str, str] = STAND) -> None:
        head = p.at(0, -42)
        self._hair_behind(head)
        for hip, leg in zip((-2.6, 2.6), legs, strict=True):
            p.tube(self.trousers or self.skin, 3.8 if self.trousers else 2.6, f"{hip},-19 {leg}")
            x, y = points(leg)[-1]
            p.dome(c.SLATE, x + hip / 3, y + 2, 3.2, 3)
        p.box(self.skin, -1.5, -37, 3, 4)
        if self.trousers:
            p.box(self.top, -5.5, -34.5, 11, 17, 2.5)
        else:
            p.shape(self.top, "-4.5,-34.5 4.5,-34.5 5,-27 9,-13 -9,-13 -5,-27")
            p.flat.discs(c.WHITE, 0.8, "-5,-16 0,-16 5,-16 -2.5,-20 2.5,-20")
        p.flat.discs(c.WHITE, 0.6, "0,-31 0,-27.5 0,-24")
        for shoulder, arm in zip((-5, 5), arms, strict=True):
            p.tube(self.top, 2.8, f"{shoulder},-32.5 {arm}")
            p.discs(self.skin, 1.9, arm.split()[-1])
        head.discs(self.skin, 1.4, "-6.3,.8 6.3,.8")
        head.oval(self.skin, 0, 0, 6.2, 6.6)
        head.blob(self.hair, "-6.4,0 -6.4,0 -5.5,-5.5 0,-8 5.5,-5.5 6.4,0 6.4,0 3,-3.8 -2.5,-3")
        smile(head.at(0, 0.7, 0.95))
        head.line("0,.8 .5,1.7 -.2,1.9", width=0.35)

    def _hair_behind(self, head: Pen) -> None:
        if self.style == "long":
            head.blob(self.hair, "0,-8 7,-5 8.5,8 0,8 -8.5,8 -7,-5")
        elif self.style == "bunches":
            head.discs(self.hair, 3, "-7.5,-4 7.5,-4")
        elif self.style == "curls":
            head.discs(self.hair, 2.9, "-6.3,-2 6.3,-2 -4.5,-5.8 4.5,-5.8 0,-7.3")
