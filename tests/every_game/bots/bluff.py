from referee.games.bluff.rules import Call, Flip, Lay, Pass


def settings(rng):
    return {"players": rng.randint(2, 4)}


def play(rng, players):
    while True:
        state, chance = players.state, rng.random()
        seat, claim = state.mover, state.claim
        if state.caller is not None:
            yield seat, Flip(rng.choice(sorted(players.session.table.cards.pack)), seat=seat)
        elif claim and claim.seat != seat and chance < 0.2:
            yield seat, Call(seat)
        elif claim and chance < 0.6:
            yield seat, Pass(seat)
        else:
            count = rng.randint(1, min(4, state.hands[seat]))
            yield seat, Lay(seat, count, None if claim else rng.choice(state.settings.ranks))
