"""Shuffled games, played by the rules, of which the referee is shown only the table."""

from itertools import combinations
from random import Random

import pytest

from referee.core.picture_cards import shared
from referee.games.rummy.melds import kind_of
from referee.games.solitaire.rules import SOLITAIRE, Flip, Reveal
from referee.games.solitaire.state import Move
from tests.card_games.looks import show
from vision.render.starter.deck import CARDS, PICTURES


def shuffled(rng):
    return [(upper + 1, lower + 1) for upper, lower in rng.sample(CARDS, len(CARDS))]


def placed(rng, card, x, y):
    """No hand lays a card quite straight."""
    names = card and "/".join(PICTURES[id - 1].name for id in card)
    return names, x + rng.gauss(0, 0.12), y + rng.gauss(0, 0.12), rng.gauss(0, 2)


def go_fish(rng, opening):
    """Yields each table, and then how many pairs are down."""
    hand, table = shuffled(rng)[:40], [placed(rng, None, 30, 0)]
    for n in range(12):
        pair = next(pair for pair in combinations(hand, 2) if shared(*pair))
        for side, card in enumerate(pair):
            hand.remove(card)
            table.append(placed(rng, card, 15 * (n % 4) + 6.2 * side - 30, 12 * (n // 4) - 12))
        yield table, n + 1


def rummy(rng, opening):
    """Yields the table after each turn, and the size of each hand."""
    deck = shuffled(rng)
    hands, melds, opened = [[deck.pop() for _ in range(11)] for _ in range(2)], [], set()
    piles, laid = [placed(rng, None, -4, -24), placed(rng, deck.pop(), 3.5, -24)], []
    yield piles, (11, 11)
    for turn in range(60):
        hand = hands[turn % 2]
        hand.append(deck.pop())
        meld = next(filter(kind_of, combinations(hand, 3)), ()) if len(hand) > 3 else ()
        melds += [[]] * bool(meld)
        opened |= {turn % 2} if meld else set()
        plays = [(card, len(melds) - 1) for card in meld]
        for card in hand[:1] if turn % 2 in opened and not meld and len(hand) > 1 else ():
            fits = (n for n, m in enumerate(melds) if len(m) < 5 and kind_of([*m, card]))
            plays += [(card, n) for n in fits][:1]
        for card, n in plays:
            laid.append(
                placed(rng, card, 38 * (n % 2) + 6.2 * len(melds[n]) - 32, 13 * (n // 2) - 11)
            )
            melds[n] = [*melds[n], card]
            hand.remove(card)
        piles = [piles[0], placed(rng, hand.pop(rng.randrange(len(hand))), 3.5, -24)]
        yield piles + laid, tuple(map(len, hands))
        if not hand:
            return


def solitaire(rng, state):
    """Yields the table after each move, and the piles and the hand as they really are."""
    deck, waste = shuffled(rng), []
    hidden = [[deck.pop() for _ in range(n + 1)] for n in range(7)]
    for _ in range(60):
        while state.unrevealed:
            place = state.unrevealed[0]
            card = waste[-1] if place is None else hidden[place].pop()
            state = SOLITAIRE.apply(state, Reveal(place, card)).state
        table = [placed(rng, None, -21, -24), *(placed(rng, c, -13, -24) for c in waste[-1:])]
        for n, pile in enumerate(state.piles):
            table += [placed(rng, c, 7 * n - 21, 4.35 * r - 12) for r, c in enumerate(pile.series)]
        yield table, summary("solitaire", state)
        if state.winners is not None:
            return
        if state.hints:
            action = state.hints[0]
            waste = waste[:-1] if isinstance(action, Move) and action.source is None else waste
        else:
            deck, waste = (deck, waste) if deck else (waste, [])
            deck, waste = deck[3:], waste + deck[:3]
            action = Flip(waste[-1])
        state = SOLITAIRE.apply(state, action).state


def summary(game, state):
    if game == "solitaire":
        return [(pile.hidden, len(pile.series)) for pile in state.piles], state.stock, state.cleared
    return state.hands if game == "rummy" else len(state.laid)


GAMES = {"go-fish": go_fish, "rummy": rummy, "solitaire": solitaire}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_a_fair_game_is_followed_with_no_foul(players, game, seed):
    players.start(game, ["Ann"] if game == "solitaire" else ["Ann", "Bob"])
    for table, truth in GAMES[game](Random(seed), players.state):
        show(players, table, is_photo=bool(seed % 2))
        assert summary(game, players.state) == truth
    assert players.fouls == []
    assert len(players.story) > 10
