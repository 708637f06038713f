from referee.core.common import End
from referee.core.picture_cards import shared
from referee.games.loonacy.rules import Land
from tests.every_game.bots.starter import choices, shuffled


def settings(rng):
    return choices(rng.randint(2, 5))


def play(rng, players):
    deck = shuffled(rng)
    hands = [[deck.pop() for _ in range(7)] for _ in players.state.settings.players]
    for pile in range(len(players.state.piles)):
        yield None, Land(pile, deck.pop())
    while all(hands):
        held = [(seat, card) for seat, hand in enumerate(hands) for card in hand]
        tops = list(enumerate(players.state.tops))
        if plays := [(*one, pile) for one in held for pile, top in tops if shared(one[1], top)]:
            seat, card, pile = rng.choice(plays)
            hands[seat].remove(card)
            yield seat, Land(pile, card, seat=seat)
        elif len(deck) < len(hands):
            break
        else:
            hands = [[*hand, deck.pop()] for hand in hands]
        unplayed = sum(map(len, [deck, *hands]))
        assert sum(map(len, players.state.piles)) + unplayed == players.state.settings.cards
    yield None, End(tuple(seat for seat, hand in enumerate(hands) if not hand))


def astray(state):
    """No hands are counted, so `play` holds the piles to the real ones."""
    cards = [landed.card for pile in state.piles for landed in pile]
    return len(cards) - len(set(cards))
