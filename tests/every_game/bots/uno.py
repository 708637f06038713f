from collections import Counter

from referee.core.cards import COLOURS, PACKS
from referee.core.shedding import Draw, TakeBack
from referee.games.uno.plays import partners, rule_on
from referee.games.uno.state import Challenge, NameColour, Play


def settings(rng):
    return {"players": rng.randint(2, 4), "stacking": rng.random() < 0.5}


def play(rng, players):
    while True:
        state, chance = players.state, rng.random()
        left = sorted((PACKS["uno"] - Counter(state.cards)).elements())
        card, seat = rng.choice(left), state.fair.mover
        mates = [mate for mate in partners(card, state.force) if mate in left and mate != card]
        if state.foul:
            yield seat, TakeBack()
        elif state.challengeable and chance < 0.3:
            yield seat, Challenge(rng.random() < 0.5)
        elif state.colour_open and state.force.colour is None:
            yield seat, NameColour(rng.choice(COLOURS))
        elif state.pile and chance < 0.1:
            yield seat, Draw(plays=rng.random() < 0.5)
        elif mates and chance < 0.4:
            yield seat, Play((card, rng.choice(mates)))
        elif chance < 0.45 or not rule_on((card,), state.force).broken:
            yield seat, Play((card,))
