from referee.core.cards import JACK, rank
from referee.games.skull.rules import Bet, Flip, Pass, Place


def settings(rng):
    return {"players": rng.randint(3, 6), "forfeit": rng.random() < 0.7}


def play(rng, players):
    roses = [card for card in players.session.table.cards.pack if rank(card) < JACK]
    while True:
        state, chance = players.state, rng.random()
        seat, bet = state.mover, state.bet
        if bet and not state.rivals:
            rose = roses[len(bet.turned)]
            yield seat, Flip("KS" if chance < 0.2 else rose)
        elif bet:
            yield seat, Pass(seat) if chance < 0.7 else Bet(seat, bet.count + 1)
        elif state.down[seat] < state.held[seat] and chance < 0.6:
            yield seat, Place(seat)
        else:
            yield seat, Bet(seat, rng.randint(1, 2))
