from itertools import combinations

from referee.core.melds import judge_meld
from referee.games.house_rummy.actions import Discard, Draw, Lay, TurnUp


def settings(rng):
    return {"players": rng.randint(2, 3), "wild": rng.randint(1, 13)}


def play(rng, players):
    """Each player holds real cards, lays all that they can, and discards at random."""
    pack = sorted(players.session.table.cards.pack)
    stock = rng.sample(pack, len(pack))
    hands = [[stock.pop() for _ in range(held)] for held in players.state.hands]
    yield None, TurnUp(stock.pop())
    while True:
        state = players.state
        seat, hand = state.mover, hands[state.mover]
        stock = stock or rng.sample(state.discards[:-1], len(state.discards) - 1)
        takes = rng.random() < 0.2 or not stock
        hand.append(state.top if takes else stock.pop())
        yield seat, Draw(discard=takes)
        while lay := next(_lays(hand, players.state), None):
            hand[:] = [card for card in hand if card not in lay.cards]
            yield seat, lay
        yield seat, Discard(hand.pop(rng.randrange(len(hand))))


def _lays(hand, state):
    groups, rules = state.groups, (state.wild, state.settings.ranks)
    melds = combinations(hand, 3) if len(hand) > 3 else ()
    yield from (Lay(cards) for cards in melds if judge_meld(cards, *rules).good)
    for index, group in enumerate(groups if len(hand) > 1 else ()):
        yield from (Lay((c,), index) for c in hand if judge_meld((*group.cards, c), *rules).good)
