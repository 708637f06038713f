from itertools import combinations

from referee.core.picture_cards import shared
from referee.games.go_fish.rules import Ask, Lay
from tests.every_game.bots.starter import choices, shuffled


def settings(rng):
    return choices(rng.randint(2, 5), enter_asks=True)


def play(rng, players):
    river = shuffled(rng)
    hands = [[river.pop() for _ in range(size)] for size in players.state.hands]
    while True:
        hand = hands[seat := players.state.mover]
        if pair := next((pair for pair in combinations(hand, 2) if shared(*pair)), None):
            hands[seat] = [card for card in hand if card not in pair]
            yield seat, Lay(pair, seat)
            continue
        asked = rng.choice([other for other in range(len(hands)) if other != seat])
        picture = rng.choice(rng.choice(hand))
        given = [card for card in hands[asked] if picture in card][:1]
        hands[asked] = [card for card in hands[asked] if card not in given]
        hand += (drawn := given or [river.pop() for _ in river[:1]])
        got = "given" if given else "fished" if drawn and picture in drawn[0] else "missed"
        yield seat, Ask(seat, asked, got, picture)


def astray(state):
    return state.settings.cards - sum(state.hands) - state.river - 2 * len(state.laid)
