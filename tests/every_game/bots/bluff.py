from referee.house.bluff import Call, Flip, Lay, Pass
from referee.house.cards import PACKS


def settings(dice):
    return {"players": dice.randint(2, 4)}


def play(dice, players):
    while True:
        state, chance = players.state, dice.random()
        seat, claim = state.mover, state.claim
        if state.caller is not None:
            yield seat, Flip(dice.choice(sorted(PACKS["standard"])), seat=seat)
        elif claim and claim.seat != seat and chance < 0.2:
            yield seat, Call(seat)
        elif claim and chance < 0.6:
            yield seat, Pass(seat)
        else:
            count = dice.randint(1, min(4, state.hands[seat]))
            yield seat, Lay(seat, count, None if claim else dice.randint(1, 13))
