"""The thirty pictures, the hundred cards, and how a card is laid out."""

from collections.abc import Callable
from dataclasses import dataclass

from vision.render.starter import animals, people, props, things
from vision.render.starter import palette as c
from vision.render.starter.pen import HEIGHT, WIDTH, Mark, Pen

CARD_MM = 56, 87
MM_PER_UNIT = 0.495
CORNER = 4  # of a drawing, in its own units
PICTURES_AT_MM = (3.25, 3.0), (3.25, 44.4)  # the top left corners of a card's two


@dataclass(frozen=True)
class Drawing:
    name: str
    recipe: Callable[[Pen], None]
    people: int = 0
    size: tuple[float, float] = WIDTH, HEIGHT

    def marks(self) -> list[Mark]:
        pen = Pen()
        self.recipe(pen)
        return pen.marks


# A picture's id is its place here. People print these cards, so neither list may change.
PICTURES = (
    Drawing("Kite", people.kite, 1),
    Drawing("Baker", people.baker, 1),
    Drawing("Juggler", people.juggler, 1),
    Drawing("Seesaw", people.seesaw, 2),
    Drawing("Rainy day", people.rainy_day, 2),
    Drawing("Skaters", people.skaters, 3),
    Drawing("Band", people.band, 3),
    Drawing("Tug of war", people.tug_of_war, 4),
    Drawing("Beach", people.beach, 4),
    Drawing("Parade", people.parade, 5),
    Drawing("Owl", animals.owl),
    Drawing("Cat", animals.cat),
    Drawing("Fox", animals.fox),
    Drawing("Whale", animals.whale),
    Drawing("Bee", animals.bee),
    Drawing("Snail", animals.snail),
    Drawing("Penguin", animals.penguin),
    Drawing("Frog", animals.frog),
    Drawing("Crab", animals.crab),
    Drawing("Butterfly", animals.butterfly),
    Drawing("Rocket", things.rocket),
    Drawing("Sailing boat", things.sailing_boat),
    Drawing("Lighthouse", things.lighthouse),
    Drawing("Hot-air balloon", things.hot_air_balloon),
    Drawing("Teapot", things.teapot),
    Drawing("Cake", things.cake),
    Drawing("Ice cream", things.ice_cream),
    Drawing("Sunflower", things.sunflower),
    Drawing("Steam train", things.steam_train),
    Drawing("Toadstool", things.toadstool),
)

# Each as (upper picture, lower picture). Every picture is on six cards or seven.
CARDS = (
    *((n, (n + step) % len(PICTURES)) for step in (3, 7, 11) for n in range(len(PICTURES))),
    *((n + 15, n) for n in range(10)),
)


def _back(p: Pen) -> None:
    """The same either way up, and light on ink."""
    p.box(c.ICE, -2, -2, 104, 168)
    for n in range(11 * 17):
        if n % 2 == 0:
            p.flat.star(c.BLUE, n % 11 * 10, n // 11 * 10 + 1.8, 6, 4, 0.4)
    middle = p.at(50, 81.8)
    middle.disc(c.NAVY, 0, 0, 31)
    middle.disc(c.WHITE, 0, 0, 27)
    for turn in 0, 180:
        half = middle.at(0, 0, turn=turn)
        half.dome(c.NAVY, 0, -1, 23, 22)
        props.stars(half, "-14,-7 0,-12 14,-7")


BACK = Drawing("Back", _back, size=(WIDTH, 163.6))
