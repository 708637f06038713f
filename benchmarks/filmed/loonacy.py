"""A game of Loonacy with the starter deck, in which every card matches."""

from collections.abc import Iterator

from benchmarks.filmed.script import SMEAR, Moved, Script, Start, card_table
from referee.core.common import End
from referee.games.loonacy.rules import HAND, Draw, Land
from scorekeeper.decks.store import STARTER
from vision.capture.video import Frame
from vision.render.cards.designs import Memory
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import CardTable, Laid
from vision.render.rng import Rng
from vision.render.seating import Seating
from vision.render.starter.deck import CARDS
from vision.render.starter.render import card_face

_APART, _ROW, _DRAW_PILE = 11, 5, (0, -8)  # centimetres


def script(players: int, rng: Rng) -> Script:
    deck, seating = rng.sample(CARDS, len(CARDS)), Seating(players, rng)
    hands = [[deck.pop() for _ in range(HAND)] for _ in range(players)]
    tops = [deck.pop() for _ in range(6 - players)]
    back = Laid(Memory(rng.randrange(100)).back(), *_DRAW_PILE, 90)
    film = CardFilm(CardTable(card_table(rng)), [back])
    film.smear = SMEAR

    def laying(seat: int, pile: int) -> Iterator[Frame]:
        x, y = (
            _APART * (pile - (len(tops) - 1) / 2) + rng.uniform(-0.6, 0.6),
            _ROW + rng.gauss(0, 0.4),
        )
        card = Laid(card_face(*tops[pile], 4), x, y, rng.uniform(-16, 16) + rng.choice([0, 180]))
        film.player = seat
        yield from film.play(Reach(card, seating.bearing(seat, (x, y))))

    yield Start("loonacy", players, {"deck": STARTER})
    yield from film.wait(1)
    for pile in range(len(tops)):
        yield from laying(0, pile)
        yield from film.wait(0.5)
    yield from film.wait(2)
    while all(hands):
        plays = [
            (seat, pile, card)
            for seat, hand in enumerate(hands)
            for card in hand
            for pile, top in enumerate(tops)
            if {*card} & {*top}
        ]
        if plays:
            seat, pile, top = rng.choice(plays)
            hands[seat].remove(top)
            tops[pile] = top
            yield from laying(seat, pile)
            yield from film.wait(rng.uniform(0.25, 1.5))
            yield Moved(Land(pile, (top[0] + 1, top[1] + 1)), seat)
            continue
        if len(deck) < players:
            return
        yield from film.wait(2.5)
        for seat, hand in enumerate(hands):
            hand.append(deck.pop())
            film.player = seat
            yield from film.draw(back, seating.bearing(seat, _DRAW_PILE))
        yield from film.wait(2)
        yield Moved(Draw(), None)
    yield from film.wait(7)
    yield Moved(End((hands.index([]),)), None)
