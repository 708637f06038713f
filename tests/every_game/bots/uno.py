from collections import Counter

from referee.house.cards import COLOURS, PACKS
from referee.house.shedding import Draw, TakeBack
from referee.house.uno_plays import partners, rule_on
from referee.house.uno_state import Challenge, NameColour, Play


def settings(dice):
    return {"players": dice.randint(2, 4), "stacking": dice.random() < 0.5}


def play(dice, players):
    while True:
        state, chance = players.state, dice.random()
        left = sorted((PACKS["uno"] - Counter(state.cards)).elements())
        card, seat = dice.choice(left), state.fair.mover
        mates = [mate for mate in partners(card, state.force) if mate in left and mate != card]
        if state.foul:
            yield seat, TakeBack()
        elif state.challengeable and chance < 0.3:
            yield seat, Challenge(dice.random() < 0.5)
        elif state.colour_open and state.force.colour is None:
            yield seat, NameColour(dice.choice(COLOURS))
        elif state.pile and chance < 0.1:
            yield seat, Draw(plays=dice.random() < 0.5)
        elif mates and chance < 0.4:
            yield seat, Play((card, dice.choice(mates)))
        elif chance < 0.45 or not rule_on((card,), state.force).broken:
            yield seat, Play((card,))
