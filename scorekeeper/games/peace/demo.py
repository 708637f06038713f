"""A short game of Peace, filmed by the renderer. Nothing but its frames reaches the scorekeeper."""

from collections import deque
from collections.abc import Iterator

from vision.capture.video import Frame
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.starter.deck import PICTURES
from vision.render.starter.render import card_back, card_face
from vision.render.viewpoint import Pose

PLAYERS = "Owl", "Fox"
STACKS = (  # from the top, by the pictures' places in the starter deck
    ((26, 3), (28, 5), (7, 18), (9, 12), (17, 24), (23, 26), (22, 29)),
    ((19, 0), (9, 16), (22, 7), (16, 19), (8, 19), (9, 20), (26, 7)),
)
EACH = len(STACKS[0])
TABLE = CardSetting(seed=-17, span=44, size=(960, 720), pose=Pose(tilt=14, spin=2))
_BEARINGS, _SIDES = (165, 15), (-1, 1)
_TO_LOOK = 3.5  # seconds


def frames(setting: CardSetting = TABLE) -> Iterator[Frame]:
    """The players play by the rules, until one of them has no cards."""
    stacks, back = [deque(stack) for stack in STACKS], card_back(4)
    piles = [Laid(back, 16 * side, -3, 4 * side, height=0.3) for side in _SIDES]
    film, pot = CardFilm(CardTable(setting), piles), list[tuple[int, int]]()
    yield from film.wait(2.5)
    while all(stacks):
        row = 5.5 if pot else -5.5
        if pot:
            down = []
            for seat, stack in enumerate(stacks):
                for n in range(min(3, len(stack) - 1)):
                    pot.append(stack.popleft())
                    laid = Laid(back, _SIDES[seat] * (11 + n), 8 + n / 2, 9 * n)
                    down.append(Reach(laid, _BEARINGS[seat]))
            yield from film.play(*down) if down else ()
        turned = [stack.popleft() for stack in stacks]
        pot += turned
        yield from film.play(*(_turning(card, seat, row) for seat, card in enumerate(turned)))
        yield from film.wait(_TO_LOOK)
        counts = [sum(PICTURES[place].people for place in card) for card in turned]
        if counts[0] != counts[1]:
            taker = counts.index(max(counts))
            stacks[taker].extend(pot)
            pot.clear()
            won = film.cards[len(piles) :]
            yield from film.play(*(Reach(card, _BEARINGS[taker], lifts=True) for card in won))
            yield from film.wait(0.8)


def _turning(card: tuple[int, int], seat: int, row: float) -> Reach:
    lean = (7 * card[0] + 3 * card[1]) % 24 - 12
    return Reach(Laid(card_face(*card, 4), 4.6 * _SIDES[seat], row, lean), _BEARINGS[seat], seat)
