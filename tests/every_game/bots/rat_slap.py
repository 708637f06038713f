from referee.house.cards import PACKS
from referee.house.rat_slap import Flip, Slap, Take


def settings(dice):
    return {"players": dice.randint(2, 4), "wrong_slap_costs": dice.random() < 0.5}


def play(dice, players):
    """Seat 0 has the quickest hand, or the game would last all night."""
    seats = len(players.state.stacks)
    while True:
        state = players.state
        if (
            state.pile
            and not state.slapped
            and dice.random() < (0.9 if state.ruling.good else 0.03)
        ):
            seat = 0 if state.ruling.good and dice.random() < 0.9 else dice.randrange(seats)
            yield seat, Slap(state.round, seat)
        elif state.won_by is not None:
            yield state.won_by, Take()
        else:
            yield state.mover, Flip(dice.choice(sorted(PACKS["standard"].keys() - set(state.pile))))
