from referee.house.spoons import Grab, Out, Show


def settings(dice):
    return {"players": dice.randint(4, 8), "phones": dice.random() < 0.7}


def play(dice, players):
    while True:
        state = players.state
        seat = dice.choice([seat for seat in state.playing if seat not in state.now.grabbed])
        if state.settings.phones and state.spoons:
            yield seat, Grab(seat, state.now.number)
        elif state.now.four is None:
            yield None, Show(("9S", "9H", "9D", "9C" if dice.random() < 0.8 else "2C"))
        else:
            yield seat, Out(seat, state.now.number)
