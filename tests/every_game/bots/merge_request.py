from referee.core.cards import rank
from referee.games.merge_request.rules import BASES, EndTurn, Play, Stuck, fits


def settings(rng):
    return {"players": rng.randint(2, 4), "expert": rng.random() < 0.3}


def play(rng, players):
    """Each player holds real cards, and makes the smallest steps that they can."""
    deck = rng.sample(
        sorted(players.session.table.cards.pack.keys() - set(BASES)), players.state.left
    )
    hands = [[] for _ in players.state.hands]
    while True:
        state = players.state
        for hand, held in zip(hands, state.hands, strict=True):
            hand += [deck.pop() for _ in range(held - len(hand))]
        hand = hands[state.mover]
        plays = [
            (abs(rank(card) - rank(pile[-1])), card, index)
            for card in hand
            for index, pile in enumerate(state.piles)
            if fits(state, card, index)
        ]
        if plays and (state.owed or min(plays)[0] == 0):
            _, card, pile = min(plays)
            hand.remove(card)
            yield state.mover, Play(card, pile)
        else:
            yield state.mover, Stuck() if state.owed else EndTurn()
