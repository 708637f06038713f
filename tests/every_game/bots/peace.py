from referee.core.common import End
from referee.games.peace.rules import Turn
from tests.every_game.bots.starter import choices, shuffled


def settings(rng):
    return choices(rng.randint(2, 3), each=4)


def play(rng, players):
    deck, pot = shuffled(rng), []
    stacks = [[deck.pop() for _ in range(size)] for size in players.state.stacks]
    while not (state := players.state).looping:
        cards = []
        for seat in state.due:
            pot += [stacks[seat].pop(0) for _ in stacks[seat][: 4 if state.tied else 1]]
            cards.append(pot[-1])
        yield None, Turn(tuple(cards), state.due)
        if (taker := players.state.showdowns[-1].taker) is not None:
            stacks[taker], pot = stacks[taker] + pot, []
    yield None, End()


def astray(state):
    return state.settings.dealt - sum(state.stacks) - state.pot
