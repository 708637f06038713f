from itertools import combinations, pairwise, permutations
from random import Random

import pytest

from referee.core.common import End
from referee.core.picture_cards import UNKNOWN, shared
from referee.games.rummy.melds import at_fault, kind_of
from referee.games.rummy.rules import RUMMY, Arrange, Discard, Draw, SetTable, TakeBack, TurnUp
from referee.games.rummy.sight import follow
from referee.games.rummy.state import Settings
from tests.referee.loonacy.playing import NAMES, A, B, C, D, E, F, Playing, saved, shuffled_deck

DADS, MOM, LAUGHS, OWLS, WONDERS, QUEEN, SNAP = range(10, 17)
BOOK = ((DADS, A), (B, DADS), (DADS, C))
RUN = ((LAUGHS, MOM), (MOM, OWLS), (OWLS, WONDERS), (WONDERS, QUEEN))
OTHER_RUN = ((LAUGHS, SNAP), (SNAP, WONDERS), (WONDERS, D))
DISCARDS = ((DADS, E), (20, 21), (22, 23))
JUNK = (24, 25)


def rummy(*melds, opened=(0,), hands=(11, 11), cards=100):
    game = Playing(RUMMY, Settings(NAMES[:2], "deck", cards))
    game.legally(saved(SetTable(melds, DISCARDS, hands, 0, opened)))
    return game


@pytest.mark.parametrize(
    ("cards", "kind", "faults"),
    [
        (BOOK, "book", ()),
        (RUN, "run", ()),
        (RUN[:2], None, (0, 1)),
        (((A, B), (B, C), (C, A)), "run", ()),
        (((A, B), (B, C), (B, D), (D, E)), None, (3,)),
        (((A, B), (B, C), (C, A), (D, E)), None, (3,)),
        ((*RUN[:2], JUNK, *RUN[2:]), None, (2,)),
        ((JUNK, *BOOK, (E, F)), None, (0, 4)),
        ((*RUN[:2], (A, UNKNOWN)), "unread", ()),
    ],
)
def test_books_runs_and_the_cards_at_fault(cards, kind, faults):
    assert (kind_of(cards), at_fault(cards)) == (kind, faults)


def test_a_run_is_any_chain_whose_inner_cards_link_by_both_pictures():
    def is_run(cards):
        links = [shared(*pair) for pair in pairwise(cards)]
        return all(links) and all(one != other for one, other in pairwise(links))

    for cards in combinations(combinations(range(6), 2), 4):
        assert (kind_of(cards) == "run") == any(map(is_run, permutations(cards)))


def test_stealing_three_wonders_leaves_a_card_that_must_join_the_run():
    game, wonders = rummy(BOOK, RUN, OTHER_RUN), (RUN[3], *OTHER_RUN[1:])
    game.legally(Arrange((BOOK, RUN[:3], wonders, OTHER_RUN[:1])))
    assert game.state.faults == ((), (), (), (0,))
    assert game.do(Discard(JUNK)) == ["bad-meld"]
    game.legally(saved(TakeBack()), Arrange((BOOK, (OTHER_RUN[0], *RUN[:3]), wonders)))
    game.legally(Discard(JUNK))
    assert (game.state.valid, game.state.hands, game.standing.mover) == (True, (11, 11), 1)


@pytest.mark.parametrize(("own", "fouls"), [((), ["own-meld-first"]), ((RUN,), [])])
def test_the_table_is_open_only_after_your_own_meld(own, fouls):
    game = rummy(BOOK, opened=(1,))
    assert game.do(Arrange(((*BOOK, (DADS, F)), *own)), Discard(JUNK)) == fouls


def test_the_deepest_of_several_discards_must_be_played():
    rummy(BOOK).legally(Draw(1), Discard(JUNK))
    rummy(BOOK).legally(Draw(3), Arrange(((*BOOK, DISCARDS[0]),)), Discard(JUNK))
    game = rummy(BOOK)
    assert game.do(Draw(3), Discard(JUNK)) == ["deepest-card"]
    assert game.state.owed == DISCARDS[0]
    game.legally(Arrange(((*BOOK, DISCARDS[0]),)))
    assert (game.state.owed, game.state.hands) == (None, (12, 11))


def test_a_foul_put_right_after_the_discard_is_not_the_next_players_doing():
    game = rummy(BOOK)
    assert game.do(Arrange(((*BOOK, (E, F)),)), Discard(JUNK)) == ["bad-meld"]
    assert follow(game.state, game.state.melds, DISCARDS[-1]) == (TakeBack(),)
    game.legally(*follow(game.state, [BOOK], JUNK), Discard((26, 27)))
    assert game.state.hands == (11, 11)


def test_a_bad_meld_is_called_once():
    game = rummy()
    assert game.do(Arrange((RUN[:2],)), Discard(JUNK), Discard((26, 27))) == ["bad-meld"]
    assert not game.state.valid


def test_cards_stay_on_the_table():
    game = rummy(RUN)
    assert game.do(Arrange((RUN[:3],)), Discard(JUNK)) == ["table-to-hand"]
    assert game.state.missing == (RUN[3],)


@pytest.mark.parametrize("draws", [(0, 0), (0, 1), (1, 0)])
def test_one_draw_a_turn(draws):
    assert rummy().do(*map(Draw, draws)) == ["one-draw"]


def test_going_out_takes_a_discard():
    game = rummy(hands=(3, 11))
    assert game.do(Arrange((RUN,))) == ["keep-a-discard"]
    assert game.standing.winners is None
    game.legally(Arrange((RUN[:3],)), Discard(RUN[3]))
    assert game.standing.winners == (0,)


def test_nobody_goes_out_on_a_foul():
    game = rummy(hands=(2, 11))
    assert game.do(Arrange((RUN[:2],)), Discard(JUNK)) == ["bad-meld"]
    assert game.standing.winners is None


def test_an_empty_draw_pile_is_remade_from_all_discards_but_the_top():
    game = rummy(cards=26)
    game.legally(Discard(JUNK))
    assert (game.state.stock, game.state.discards) == (3, (JUNK,))


def test_the_deal():
    game = Playing(RUMMY, Settings(NAMES[:3], "deck", 72, first=2))
    game.legally(saved(TurnUp(JUNK)))
    assert (game.state.hands, game.state.stock, game.state.discards) == ((11,) * 3, 38, (JUNK,))
    assert (Draw in game.open_to(2), Draw in game.open_to(0)) == (True, False)


@pytest.mark.parametrize("camera", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_random_play(seed, camera):
    rng, players, size = Random(seed), 2 + seed % 4, (100, 72)[seed % 3 == 0]
    game, stock = Playing(RUMMY, Settings(NAMES[:players], "deck", size)), shuffled_deck(rng, size)
    hands = [[stock.pop() for _ in range(11)] for _ in range(players)]
    discards, melds, opened = [stock.pop()], [], set()

    def tell(tapped):
        top = discards[-1] if discards else None
        game.legally(*(follow(game.state, melds, top) if camera else [tapped]))

    def lay_off(hand, card):
        for n, meld in enumerate(melds):
            if len(hand) > 1 and kind_of((*meld, card)):
                melds[n] = (*meld, card)
                return hand.remove(card)
        return None

    tell(TurnUp(discards[0]))
    while (seat := game.standing.mover) is not None and len(game.actions) < 600:
        hand, depth = hands[seat], rng.randint(0, min(3, len(discards)))
        if depth > 1 and not (
            seat in opened and any(kind_of((*m, discards[-depth])) for m in melds)
        ):
            depth = 0
        hand += [discards.pop() for _ in range(depth)] or [stock.pop()]
        tell(Draw(depth))
        if depth > 1:
            lay_off(hand, hand[-1])
        if len(hand) > 3 and (meld := next(filter(kind_of, combinations(hand, 3)), None)):
            hand[:] = [card for card in hand if card not in meld]
            melds.append(meld)
            opened.add(seat)
        for card in hand[:] if seat in opened else ():
            lay_off(hand, card)
        tell(Arrange(tuple(melds)))
        discards.append(hand.pop(rng.randrange(len(hand))))
        tell(Discard(discards[-1]))
        if not stock:
            stock, discards = discards[:-1], discards[-1:]
        state = game.state
        assert (state.hands, state.stock) == (tuple(map(len, hands)), len(stock))
        assert (state.discards, state.melds) == (tuple(discards), tuple(melds))
    assert game.standing.winners == tuple(seat for seat in range(players) if not hands[seat])
    game.check_replays(rng)


def test_ending_early_goes_to_the_smallest_hand():
    game = rummy(hands=(5, 3))
    game.legally(saved(End()))
    assert game.standing.winners == (1,)


@pytest.mark.parametrize(("held", "fouls"), [(1, ["bad-meld"]), (2, [])])
def test_an_older_bad_group_is_a_foul_only_for_going_out_over_it(held, fouls):
    game = rummy(BOOK, RUN[:2], hands=(held, 11))
    game.legally(Arrange(((*BOOK, (DADS, F)), RUN[:2])))
    assert game.do(Discard(JUNK)) == fouls
    assert game.standing.winners is None
