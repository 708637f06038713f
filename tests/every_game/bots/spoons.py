from referee.games.spoons.rules import Grab, Out, Show


def settings(rng):
    return {"players": rng.randint(4, 8), "phones": rng.random() < 0.7}


def play(rng, players):
    while True:
        state = players.state
        seat = rng.choice([seat for seat in state.playing if seat not in state.now.grabbed])
        if state.settings.phones and state.spoons:
            yield seat, Grab(seat, state.now.number)
        elif state.now.four is None:
            yield None, Show(("7S", "7H", "7D", "7C" if rng.random() < 0.8 else "KC"))
        else:
            yield seat, Out(seat, state.now.number)
