from referee.games.mongoose.rules import Call, Play
from referee.games.mongoose.state import open_play


def settings(rng):
    return {"players": rng.randint(2, 4)}


def play(rng, players):
    """Seat 0 draws the luckiest cards, or the game would last all night."""
    while True:
        state = players.state
        seat, top = state.mover, state.top(state.mover)
        if state.misses and not state.ruling and state.misses[-1].seat != 0:
            yield 0, Call(0)
        elif top and (miss := open_play(state, seat, top)):
            yield seat, Play(top, miss.pile)
        else:
            unseen = sorted(
                players.session.table.cards.pack.keys() - set(players.session.table.cards.known)
            )
            cards = (
                rng.sample(unseen, len(unseen))
                if state.face_down[seat]
                else [*state.piles[seat][:1]]
            )
            lucky = (card for card in cards if seat == 0 and open_play(state, seat, card))
            card = next(lucky, cards[0])
            miss = open_play(state, seat, card)
            yield (
                seat,
                Play(card, miss.pile if miss and (seat == 0 or rng.random() < 0.8) else seat),
            )
