from referee.common import End
from referee.loonacy.peace import Turn
from tests.every_game.bots.starter import choices, shuffled


def settings(dice):
    return choices(dice.randint(2, 3), each=4)


def play(dice, players):
    deck, pot = shuffled(dice), []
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
