from referee.games.solitaire.rules import Flip, Reveal
from referee.games.solitaire.state import Move
from tests.every_game.bots.starter import choices, shuffled


def settings(rng):
    return choices(1)


def play(rng, players):
    deck, waste = shuffled(rng), []
    hidden = [[deck.pop() for _ in range(pile + 1)] for pile in range(7)]
    while True:
        state = players.state
        if state.unrevealed:
            place = state.unrevealed[0]
            yield 0, Reveal(place, waste[-1] if place is None else hidden[place].pop())
        elif state.hints:
            move = rng.choice(state.hints[:2])
            waste = waste[:-1] if isinstance(move, Move) and move.source is None else waste
            yield 0, move
        else:
            deck, waste = (deck, waste) if deck else (waste[::-1], [])
            waste += [deck.pop() for _ in deck[:3]]
            yield 0, Flip(waste[-1])


def astray(state):
    on_piles = sum(pile.hidden + len(pile.series) for pile in state.piles)
    return state.settings.cards - on_piles - state.stock - len(state.waste) - state.cleared
