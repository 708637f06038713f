"""Training scenes: a few cards apart, fanned or piled, with the truth about their indices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed.names import JOKER, NAMES, Pack
from vision.cards.inputs import area as area_of
from vision.cards.inputs import holds, on_card, shared_area
from vision.render import hands
from vision.render.cards.art import WORDS, Art
from vision.render.cards.designs import Design, Memory, Trading, TwoPictures
from vision.render.cards.table import CARD_LENGTH, CardSetting, CardTable, Laid
from vision.render.faces.layouts import any_layout, tight_fan
from vision.render.faces.printing import HEIGHT, Printed
from vision.render.faces.published import Published
from vision.render.faces.standard import Inks, StandardMaker
from vision.render.faces.uno import OTHER_WILD, UnoMaker
from vision.render.lettering import ink
from vision.render.paint import blend, stamp
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

SIDE = 384
ALL_NAMES = (*NAMES["standard"], *NAMES["uno"], JOKER, OTHER_WILD)
STRANGER, FACE_DOWN = -1, -2  # in place of a name's number
_HANDS = 0.25  # of the scenes of a standard pack
_INKS: dict[Inks, int] = {"usual": 70, "four-colour": 10, "black": 14, "tinted": 6}
_PROBES = np.dstack(np.meshgrid(np.linspace(-0.4, 0.4, 3), np.linspace(-0.45, 0.45, 5))).reshape(
    -1, 2
)


@dataclass(frozen=True, eq=False)
class Deal:
    picture: Picture
    corners: Points  # for each card
    names: Array  # for each card: its place in `ALL_NAMES`
    covered: Array  # for each card: the share of it that lies under another
    cards: Array  # for each index: its card
    places: Array  # for each index: x, y, and the vector from its head to its foot
    spots: Array  # for each index: where it is on its card, from 0 to 1
    shown: Array  # for each index: the share of it that shows
    lures: Array  # the places of whatever a spotter has wrongly taken for an index


def deal(seed: str, art: Art, published: Sequence[Published] = ()) -> Deal:
    """Return a scene of made-up makers' cards."""
    rng = Rng(seed)
    pack: Pack = "uno" if rng.chance(0.3) else "standard"
    if pack == "standard" and rng.chance(_HANDS):
        return deal_from(_hand(art, published, rng), art, rng, is_hand=True)
    return deal_from(_sides(pack, art, published, rng), art, rng)


def deal_from(
    cards: Iterator[tuple[int, Printed]], art: Art, rng: Rng, is_hand: bool = False
) -> Deal:
    """Return a scene of the next few cards, each of which comes with its number."""
    span = SIDE * CARD_LENGTH / rng.scale(105, 260)
    tilt = rng.choice([rng.uniform(0, 15), rng.uniform(0, 35), rng.uniform(20, 62)])
    pose = Pose(tilt, 0, rng.uniform(-20, 20), rng.uniform(1.3, 3.5) + (tilt > 50))
    clutter = rng.choice([0, 0, 0, 1, 3])
    size, wear = (SIDE, SIDE), rng.random()
    setting = CardSetting(rng.getrandbits(40), span, size, pose, wear, art, clutter=clutter)
    if is_hand:
        names, sides = zip(*islice(cards, rng.randint(7, 13)), strict=True)
        places = tight_fan(len(sides), median(map(_index_reach, sides)), rng)
    else:
        places = any_layout(span, rng)[
            : 1 if clutter and rng.chance(0.6) else None
        ]  # It must show.
        names, sides = zip(*islice(cards, len(places)), strict=True)
    if rng.chance(0.1):
        sides = _sleeved(sides, rng)
    laid = [Laid(side.picture, *place) for side, place in zip(sides, places, strict=True)]
    scene = CardTable(setting).photograph(laid)
    picture, hand = scene.picture, np.zeros((SIDE, SIDE), np.float32)
    if rng.chance(0.3):
        picture = _with_print(picture, scene.corners, art, rng)
    if rng.chance(0.1):
        canvas, palm = picture.astype(np.float32), np.array([rng.random(), rng.random()]) * SIDE
        hand = hands.reach(canvas, palm, rng.uniform(0, 7), 1.4 * SIDE / span, rng)
        picture = np.clip(canvas, 0, 255).astype(np.uint8)
    rows = [
        (card, *_index_truth(side, index, scene.corners[card:], hand))
        for card, side in enumerate(sides)
        for index in side.indices
    ]
    truth = np.array(rows, np.float32).reshape(-1, 8)
    covered = [
        max((shared_area(card, over) for over in scene.corners[number + 1 :]), default=0)
        / area_of(card)
        for number, card in enumerate(scene.corners)
    ]
    return Deal(
        *(picture, scene.corners, np.array(names), np.array(covered)),
        *(truth[:, 0].astype(int), truth[:, 1:5], truth[:, 5:7], truth[:, 7]),
        np.zeros((0, 4)),
    )


def _index_reach(side: Printed) -> float:
    """Return the centimetres from a card's left edge to the far side of its first index."""
    x, _, _, width, _ = side.indices[0] if len(side.indices) else (HEIGHT / 8, 0, 0, 0, 0)
    return float(x + width / 2) * CARD_LENGTH / len(side.picture)


def _sleeved(sides: Sequence[Printed], rng: Rng) -> tuple[Printed, ...]:
    """Return the cards behind plastic, with its sheen, and a rim of the sleeve's colour."""
    rim, colour, haze = rng.randint(3, 11), rng.colour().tolist(), rng.uniform(0.05, 0.3)

    def sleeved(side: Printed) -> Printed:
        canvas = cv2.copyMakeBorder(
            side.picture, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=colour
        )
        height, width = canvas.shape[:2]
        sheen = haze * (1 + rng.field(height, width, rng.scale(30, 150), rng.scale(0.3, 3)))
        blend(floats := canvas.astype(np.float32), np.full(3, 240), sheen.clip(0, 0.7))
        moved = side.indices + np.array([rim, rim, 0, 0, 0])
        return replace(side, picture=floats.astype(np.uint8), indices=moved)

    return tuple(map(sleeved, sides))


def _with_print(picture: Picture, cards: Points, art: Art, rng: Rng) -> Picture:
    """Lines of words and figures on the table, as on a map, a newspaper or a score sheet."""
    page, font, height = (
        np.zeros((SIDE, SIDE), np.float32),
        rng.choice(art.fonts),
        rng.scale(5, 18),
    )
    for y in np.arange(0, SIDE, height * rng.uniform(1.4, 4)):
        for x in range(rng.randrange(40), SIDE, round(height * 6)):
            word = rng.choice([rng.choice(WORDS), str(rng.randrange(30)), rng.choice("AKQJBD")])
            stamp(page[..., None], np.ones(1), ink(font, word, height), x, y)
    page = np.ascontiguousarray(np.rot90(page, rng.randrange(4)))
    for corners in cards:
        cv2.fillConvexPoly(page, corners.round().astype(np.int32), (0,))
    canvas = picture.astype(np.float32)
    blend(canvas, rng.colour(value=(0, rng.choice([0.2, 1]))), cv2.GaussianBlur(page, (0, 0), 0.6))
    return canvas.astype(np.uint8)


def _index_truth(side: Printed, index: Array, stack: Points, hand: Array) -> tuple[float, ...]:
    """`stack` has the corners of the index's card, and then of those laid after it."""
    extent, size = np.array(side.picture.shape[1::-1]), index[2]
    spot = (index[:2] + 0.5) / extent
    steps = np.array([(0, 0), (size, 0), (0, size if spot[1] < 0.5 else -size)]) / extent
    centre, right, foot = on_card(stack[0], spot + steps)
    down, across = foot - centre, right - centre
    # Seen aslant, an index is as large as a square of the same area.
    down *= np.sqrt(abs(np.linalg.det([down, across]))) / np.linalg.norm(down)
    shown = [
        bool((point > 0).all() and (point < SIDE - 1).all())
        and hand[int(point[1]), int(point[0])] < 0.5
        and not any(holds(over, point) for over in stack[1:])
        for point in on_card(stack[0], spot + _PROBES * index[3:] / extent)
    ]
    return *centre, *down, *spot, float(np.mean(shown))


def _hand(art: Art, published: Sequence[Published], rng: Rng) -> Iterator[tuple[int, Printed]]:
    """Yield one maker's cards, so that only its place tells an index from its neighbours."""
    maker = StandardMaker(rng.getrandbits(40), art, published, slender=rng.chance(0.7))
    whole = rng.choice(published) if published and rng.chance(0.25) else None
    for number in rng.sample(range(52), 52):
        yield number, whole.card(*divmod(number, 4)) if whole else maker.face(ALL_NAMES[number])


def _sides(
    pack: Pack, art: Art, published: Sequence[Published], rng: Rng
) -> Iterator[tuple[int, Printed]]:
    if rng.chance(0.05):  # as in a game of patience
        maker, other = _maker(pack, art, published, rng), of_no_pack(art, rng)
        side = other if other[0] == FACE_DOWN and rng.chance(0.6) else (FACE_DOWN, maker.back())
        yield from [side] * rng.randint(2, 5)
    for number in count():
        if number % 2 == 0:  # More makers teach more than a table that looks right.
            maker = _maker(pack, art, published, rng)
            whole = rng.choice(published) if published and rng.chance(0.2) else None
        name = rng.choice(NAMES[pack])
        if rng.chance(0.12 if pack == "uno" else 0.22):
            name = rng.choice(NAMES[pack][-2 if pack == "uno" else -12 :])
        if rng.chance(0.035):
            name = OTHER_WILD if pack == "uno" else JOKER
        if rng.chance(0.12):
            if rng.chance(0.6 if pack == "uno" else 0.15):
                yield FACE_DOWN, maker.back()
            else:
                yield of_no_pack(art, rng)
        elif whole and name in NAMES["standard"]:
            yield ALL_NAMES.index(name), whole.card(*divmod(ALL_NAMES.index(name), 4))
        else:
            yield ALL_NAMES.index(name), maker.face(name)


def _maker(
    pack: Pack, art: Art, published: Sequence[Published], rng: Rng
) -> StandardMaker | UnoMaker:
    if pack == "uno":
        return UnoMaker(rng.getrandbits(40), art)
    inks = rng.choices(list(_INKS), list(_INKS.values()))[0]
    seed, style = rng.getrandbits(40), rng.random()
    return StandardMaker(seed, art, published, inks=inks, slender=style < 0.4, beside=style > 0.78)


def of_no_pack(art: Art, rng: Rng) -> tuple[int, Printed]:
    """A back, or a card of some other game."""
    kinds: list[type[Design]] = [Trading, Memory, TwoPictures]
    other = rng.choice(kinds)(rng.getrandbits(40), art)
    is_down = rng.chance(0.6)
    picture = cv2.resize(other.back() if is_down else other.any_face(rng), (176, 256))
    return FACE_DOWN if is_down else STRANGER, Printed.of(picture, [])
