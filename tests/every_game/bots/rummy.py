from itertools import combinations

from referee.games.rummy.melds import kind_of
from referee.games.rummy.rules import Arrange, Discard, Draw, TurnUp
from tests.every_game.bots.starter import choices, shuffled


def settings(rng):
    return choices(rng.randint(2, 4))


def play(rng, players):
    stock = shuffled(rng)
    hands = [[stock.pop() for _ in range(size)] for size in players.state.hands]
    yield None, TurnUp(stock.pop())
    while True:
        state = players.state
        seat, hand, melds = state.mover, hands[state.mover], list(state.melds)
        hand.append(stock.pop())
        yield seat, Draw(0)
        meld = next(filter(kind_of, combinations(hand, 3)), ()) if len(hand) > 3 else ()
        hand[:], melds = [card for card in hand if card not in meld], melds + [meld] * bool(meld)
        for card in hand[:] if meld or seat in state.opened else ():
            fits = [place for place, one in enumerate(melds) if kind_of((*one, card))]
            if fits and len(hand) > 1:
                melds[fits[0]] += (card,)
                hand.remove(card)
        if tuple(melds) != state.melds:
            yield seat, Arrange(tuple(melds))
        stock = stock or list(players.state.discards)
        yield seat, Discard(hand.pop(rng.randrange(len(hand))))


def astray(state):
    face_up = len(state.discards) + sum(map(len, state.melds))
    return state.settings.cards - sum(state.hands) - state.stock - face_up
