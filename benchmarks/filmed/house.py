"""Games of Uno, Merge Request, Skull and Bluff, played by the rules."""

from collections.abc import Iterator

import numpy as np

from benchmarks.filmed.script import NAMES, SMEAR, Moved, Script, Start, card_table
from referee.core import shedding
from referee.core.cards import PACKS, Card, Pack, rank
from referee.games.bluff import rules as bluffing
from referee.games.merge_request import rules as merging
from referee.games.skull import rules as skulls
from referee.games.uno.plays import rule_on
from referee.games.uno.rules import Uno
from referee.games.uno.state import Play, Settings
from vision.capture.video import Frame
from vision.cards.seen import BACK
from vision.render.cards.table import Laid
from vision.render.faces.film import FaceFilm, Spot
from vision.render.rng import Rng
from vision.render.seating import Seating

_MOST_MOVES = 60


class _Table:
    def __init__(self, pack: Pack, players: int, rng: Rng, span: float = 56) -> None:
        self.film, self.seating = FaceFilm(pack, card_table(rng, span)), Seating(players, rng)
        self.deck, self._rng = rng.sample(list(PACKS[pack].elements()), PACKS[pack].total()), rng
        self.film.smear = SMEAR

    def dealt(self, cards: int) -> list[Card]:
        return [self.deck.pop() for _ in range(min(cards, len(self.deck)))]

    def bearing(self, seat: int, spot: Spot) -> float:
        self.film.player = seat
        return self.seating.bearing(seat, spot)

    def lay(self, seat: int, spot: Spot, *cards: Card) -> Iterator[Frame]:
        yield from self.film.land(*cards, at=spot, bearing=self.bearing(seat, spot))
        yield from self.film.wait(self._rng.uniform(0.8, 1.6))

    def draw(self, seat: int, pile: Laid, cards: int = 1) -> Iterator[Frame]:
        for _ in range(cards):
            yield from self.film.draw(pile, self.bearing(seat, (pile.x, pile.y)))
        yield from self.film.wait(self._rng.uniform(0.8, 1.6))

    def gather(self, seat: int, spot: Spot) -> Iterator[Frame]:
        yield from self.film.sweep(spot, self.bearing(seat, spot))


def uno(players: int, rng: Rng) -> Script:
    rules, table, pile = Uno(), _Table("uno", players, rng), (6, 0)
    state, hands = rules.start(Settings(NAMES[:players])), [table.dealt(7) for _ in range(players)]
    stock, first = (
        table.film.card(BACK, (-6, 0)),
        next(c for c in table.deck if c[-1].isdigit() and "draw" not in c),
    )
    table.deck.remove(first)
    table.film.cut_to([stock])
    yield Start(rules.name, players)
    yield from table.film.wait(1)
    yield from table.lay(players - 1, pile, first)
    state = rules.apply(state, action := Play((first,), watched=True)).state
    yield Moved(action, None)
    for _ in range(_MOST_MOVES):
        seat, owed = state.mover, state.force.owed
        fits = [c for c in hands[seat] if not (owed or rule_on((c,), state.force).broken)]
        if fits:
            hands[seat].remove(card := rng.choice(fits))
            yield from table.lay(seat, pile, card)
            moved = Moved(Play((card,), watched=True), seat)
        else:
            hands[seat] += table.dealt(owed or 1)
            yield from table.draw(seat, stock, owed or 1)
            moved = Moved(shedding.Draw(), seat, taps=1, unaided=not owed, shows_later=True)
        yield moved
        state = rules.apply(state, moved.action).state
        if not hands[seat]:
            yield Moved(shedding.GoOut(seat), seat, taps=1, unaided=1)
            return


def merge_request(players: int, rng: Rng) -> Script:
    rules, table = merging.MergeRequest(), _Table("standard", players, rng)
    state, spots = (
        rules.start(merging.Settings(NAMES[:players])),
        [(x, 5) for x in (-18, -6, 6, 18)],
    )
    table.deck = [card for card in table.deck if card not in merging.BASES][merging.SET_ASIDE :]
    hands, stock = (
        [table.dealt(merging.HAND) for _ in range(players)],
        table.film.card(BACK, (0, -8), 90),
    )
    table.film.cut_to([stock, *map(table.film.card, merging.BASES, spots)])
    yield Start(rules.name, players)
    yield from table.film.wait(2)
    while state.winners is None:
        seat = state.mover
        if not state.owed:
            hands[seat] += (drawn := table.dealt(merging.HAND - len(hands[seat])))
            yield from table.draw(seat, stock, len(drawn))
            moved = Moved(merging.EndTurn(), seat, taps=1, unaided=1, shows_later=True)
        elif steps := [
            (abs(rank(card) - rank(state.piles[pile][-1])), card, pile)
            for card in hands[seat]
            for pile in range(len(spots))
            if merging.fits(state, card, pile)
        ]:
            _, card, pile = min(steps)
            hands[seat].remove(card)
            yield from table.lay(seat, spots[pile], card)
            moved = Moved(merging.Play(card, pile), seat)
        else:
            moved = Moved(merging.Stuck(), seat, is_spoken=True)
        yield moved
        state = rules.apply(state, moved.action).state


def skull(players: int, rng: Rng) -> Script:
    rules, table = skulls.Skull(), _Table("standard", players, rng, 64)
    state = rules.start(skulls.Settings(NAMES[:players]))
    angles = np.radians([table.seating.bearing(seat) for seat in range(players)])
    spots = [(19 * float(np.cos(angle)), 10 * float(np.sin(angle))) for angle in angles]
    yield Start(rules.name, players)
    while state.winners is None:
        yield from table.film.wait(1)
        for seat in state.playing:
            yield from table.lay(seat, spots[seat], BACK)
        for number in range(1, rng.randint(players, 2 * players) + 1):
            seat = state.mover
            yield from table.lay(seat, spots[seat], BACK)
            # One tap says that everyone placed a card, and a bet implies the rest.
            yield Moved(place := skulls.Place(seat), seat, taps=1, unaided=number % players == 0)
            state = rules.apply(state, place).state
        seat, rose = state.mover, next(c for c in table.dealt(20) if 1 < rank(c) < 10)
        yield Moved(bet := skulls.Bet(seat, 1), seat, is_spoken=True)
        yield from table.lay(seat, spots[seat], rose)
        yield Moved(flip := skulls.Flip(rose), seat, taps=1)
        state = rules.apply(rules.apply(state, bet).state, flip).state
        table.deck = rng.sample(list(PACKS["standard"]), 52)
        for seat in state.playing:
            yield from table.gather(seat, spots[seat])


def bluff(players: int, rng: Rng) -> Script:
    rules, table, pile = bluffing.Bluff(), _Table("standard", players, rng), (-3, 0)
    state = rules.start(bluffing.Settings(NAMES[:players]))
    yield Start(rules.name, players)
    yield from table.film.wait(1)
    for laying in (3, 5, 2, 4) * 2:
        for number in range(laying):
            passes = number > players and rng.chance(0.3)
            seat, value = (state.mover + passes) % players, None if number else rng.randint(1, 13)
            lay = bluffing.Lay(seat, min(rng.choice([1, 1, 2, 2, 3]), state.hands[seat]), value)
            yield from table.lay(seat, pile, *[BACK] * lay.count)
            yield Moved(lay, seat, taps=1 + 2 * passes, unaided=1)
            state = rules.apply(state, lay).state
            if not all(state.hands):
                return
        flip = bluffing.Flip(table.deck.pop(), seat=state.mover)
        yield from table.lay(state.mover, (12, 0), flip.card)
        yield Moved(flip, state.mover)
        state = rules.apply(state, flip).state
        assert state.outcome
        for spot in (12, 0), pile:
            yield from table.gather(state.outcome.taker or 0, spot)
        table.film.cut_to([])
