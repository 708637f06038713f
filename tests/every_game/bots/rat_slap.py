from referee.games.rat_slap.rules import Flip, Slap, Take


def settings(rng):
    return {"players": rng.randint(2, 4), "wrong_slap_costs": rng.random() < 0.5}


def play(rng, players):
    """Seat 0 has the quickest hand, or the game would last all night."""
    seats = len(players.state.stacks)
    while True:
        state = players.state
        if state.pile and not state.slapped and rng.random() < (0.9 if state.ruling.good else 0.03):
            seat = 0 if state.ruling.good and rng.random() < 0.9 else rng.randrange(seats)
            yield seat, Slap(state.round, seat)
        elif state.won_by is not None:
            yield state.won_by, Take()
        else:
            yield (
                state.mover,
                Flip(rng.choice(sorted(players.session.table.cards.pack.keys() - set(state.pile)))),
            )
