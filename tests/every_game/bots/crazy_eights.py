from referee.core.cards import SUITS
from referee.core.shedding import Draw, TakeBack
from referee.games.crazy_eights.rules import NameSuit, Play


def settings(rng):
    return {"players": rng.randint(2, 5)}


def play(rng, players):
    while True:
        state, chance = players.state, rng.random()
        card = rng.choice(
            [card for card in players.session.table.cards.pack if card not in state.cards]
        )
        seat, force = state.fair.force.mover, state.force
        if state.foul:
            yield seat, TakeBack()
        elif state.namer is not None and force.colour is None and chance < 0.8:
            yield state.namer, NameSuit(rng.choice(list(SUITS)))
        elif state.pile and chance < 0.1:
            yield seat, Draw(plays=rng.random() < 0.5)
        elif chance < 0.2:
            yield rng.randrange(len(state.hands)), Play(card)
        elif card[0] == "8" or force.allows(card[-1], None):
            yield seat, Play(card)
