"""A short game, filmed by the renderer. Nothing but its frames reaches the scorekeeper."""

from collections.abc import Iterator

from vision.capture.video import Frame
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.starter.render import card_face
from vision.render.viewpoint import Pose

PLAYERS = "Owl", "Fox"
TABLE = CardSetting(seed=-16, span=48, size=(960, 720), pose=Pose(tilt=14, spin=2))
_BEARINGS = 100, 260

# Pictures go by their places in the starter deck.
DEALT = (10, 13), (20, 27), (4, 11), (18, 25)
PLAYS = (  # pile, card, player
    (0, (13, 16), 0),
    (2, (11, 14), 1),
    (3, (25, 28), 0),
    (1, (9, 20), 1),
)
FOUL = 0, (22, 29), 1
RACE = (2, (14, 21), 0), (2, (0, 11), 1)
LAST_PLAYS = (0, (16, 23), 1), (1, (9, 12), 0), (3, (28, 1), 1), (2, (21, 24), 0)


def frames(setting: CardSetting = TABLE) -> Iterator[Frame]:
    film = CardFilm(CardTable(setting))
    yield from film.wait(1.5)
    yield from film.play(*(laying(pile, card, 0, 2 * pile) for pile, card in enumerate(DEALT)))
    yield from film.wait(2.5)
    for play in PLAYS:
        yield from film.play(laying(*play))
        yield from film.wait(1.2)
    for reaches in [laying(*FOUL)], [laying(*RACE[0]), laying(*RACE[1], after=2)]:
        yield from film.play(*reaches)
        yield from film.wait(6)
        yield from film.play(Reach(reaches[-1].card, reaches[-1].bearing, lifts=True))
        yield from film.wait(1.5)
    for play in LAST_PLAYS:
        yield from film.play(laying(*play))
        yield from film.wait(0.6)


def laying(pile: int, card: tuple[int, int], player: int, after: int = 0) -> Reach:
    """Each card lands a little askew, in a way of its own."""
    x, y, lean = ((step * card[0] + 5 * card[1]) % 11 / 5 - 1 for step in (2, 3, 7))
    place = 10.5 * (pile - 1.5) + 0.5 * x, 0.7 * y, 14 * lean + 180 * player
    return Reach(Laid(card_face(*card, 4), *place), _BEARINGS[player], after)
