"""Games of Go Fish and Solitaire with the starter deck."""

from collections.abc import Iterator
from itertools import combinations, cycle

import numpy as np

from benchmarks.filmed.script import NAMES, SMEAR, Moved, Script, Start, card_table
from referee.core.picture_cards import UNSEEN, Card
from referee.games.solitaire.rules import SOLITAIRE, Action, Flip, Reveal
from referee.games.solitaire.state import FLIPPED_AT_ONCE, PILES, Move, Settings, State
from scorekeeper.cards.commands import Finish
from scorekeeper.decks.store import STARTER
from scorekeeper.games.go_fish.commands import LayPair
from vision.capture.video import Frame
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import CARD_LENGTH, CardTable, Laid
from vision.render.rng import Rng
from vision.render.seating import Seating
from vision.render.starter.deck import CARDS
from vision.render.starter.render import card_back, card_face

_PAIRS, _MOVES = 4, 30  # for each player of Go Fish, and in Solitaire


def _laid(card: Card, x: float, y: float, lean: float = 0) -> Laid:
    upper, lower = card[0] - 1, card[1] - 1
    if (upper, lower) in CARDS:
        return Laid(card_face(upper, lower, 4), x, y, lean)
    return Laid(card_face(lower, upper, 4), x, y, 180 + lean)


def _shuffled(rng: Rng) -> list[Card]:
    return [(upper + 1, lower + 1) for upper, lower in rng.sample(CARDS, len(CARDS))]


def go_fish(players: int, rng: Rng) -> Script:
    """Each player lays pairs in front of them, each on the last."""
    deck, seating = _shuffled(rng), Seating(players, rng)
    film, angles = (
        CardFilm(CardTable(card_table(rng, 64))),
        np.radians([seating.bearing(s) for s in range(players)]),
    )
    film.smear = SMEAR
    yield Start("go-fish", players, {"deck": STARTER})
    yield from film.wait(1)
    for number, seat in zip(range(_PAIRS * players), cycle(range(players))):
        pair = next(two for two in combinations(deck, 2) if {*two[0]} & {*two[1]})
        deck = [card for card in deck if card not in pair]
        x, y = 18 * float(np.cos(angles[seat])), 9 * float(np.sin(angles[seat]))
        film.player, bearing = seat, seating.bearing(seat, (x, y))
        cards = (
            _laid(c, x + at + rng.gauss(0, 0.2), y, rng.gauss(0, 3))
            for c, at in zip(pair, (-3.3, 3.3), strict=True)
        )
        yield from film.play(*(Reach(card, bearing) for card in cards))
        yield from film.wait(3)
        # Whose? and a name, after which the pairs in that place are that player's.
        yield Moved(LayPair(seat, pair), seat, taps=5, unaided=2 * (number < players))
    yield Moved(Finish((0,)), 0, taps=2, unaided=2)


def solitaire(players: int, rng: Rng) -> Script:
    deck, state = _shuffled(rng), SOLITAIRE.start(Settings(NAMES[:1], STARTER))
    film, flipped = CardFilm(CardTable(card_table(rng, 72))), list[Card]()
    film.smear = SMEAR

    def showing(state: State) -> Iterator[Laid]:
        for number, pile in enumerate(state.piles):
            x, y = 9.0 * (number - PILES // 2), -13.0
            yield from [Laid(card_back(4), x, y)] * bool(pile.hidden)
            for place, card in enumerate(pile.series):
                yield _laid(card, x, y + place * CARD_LENGTH / 2)
        yield Laid(card_back(4), 19, 13)
        yield from (
            Laid(card_back(4), 27, 13) if c == UNSEEN else _laid(c, 27, 13)
            for c in state.waste[-1:]
        )

    def done(after: State) -> Iterator[Frame]:
        """A hand comes to where the table changes, and leaves it changed."""
        before, cards = {(c.x, c.y, c.side.tobytes()) for c in film.cards}, list(showing(after))
        new = [card for card in cards if (card.x, card.y, card.side.tobytes()) not in before]
        film.cards = [card for card in cards if all(card is not one for one in new[-1:])]
        yield from film.play(*(Reach(card) for card in new[-1:])) if new else ()
        film.cut_to(cards)
        yield from film.wait(2.5)

    yield Start("solitaire", 1, {"deck": STARTER})
    for number in range(_MOVES):
        action: Action
        if state.unrevealed:
            place = state.unrevealed[0]
            action = Reveal(place, flipped[len(state.waste) - 1] if place is None else deck.pop())
        elif hints := [hint for hint in state.hints if isinstance(hint, Move)]:
            action = hints[0]
            flipped = flipped[: -1 if action.source is None else None]
        else:
            flipped += [deck.pop() for _ in range(FLIPPED_AT_ONCE)]
            action = Flip(flipped[-1])
        state = SOLITAIRE.apply(state, action).state
        # The deal is turned up at once, and the hand's next card shows as the last one leaves.
        is_part = number < PILES - 1 or None in state.unrevealed
        yield from () if is_part else done(state)
        yield Moved(action, 0, taps=3, shows_later=is_part)
