import pytest

from scorekeeper.cards.commands import ChallengeFoul, Correct
from scorekeeper.errors import Refused
from scorekeeper.games.rummy.commands import (
    CountHands,
    DiscardCard,
    DrawCards,
    LayCards,
    MoveCards,
    TakeBackDiscard,
    TurnUpCard,
)
from scorekeeper.session.game_session import Undo
from scorekeeper.session.watching import Unclear
from tests.card_games.looks import photograph, rendered, row, show
from tests.card_games.support import card, cloth, laid
from vision.render.cards.film import CardFilm, Reach

BOOK = "Owl/Cat", "Fox/Owl", "Owl/Bee"
RUN = "Kite/Cake", "Cake/Frog", "Frog/Crab"
FIRST, SECOND, THIRD = "Whale/Band", "Rocket/Snail", "Teapot/Baker"


def arrange(names, meld=0):
    return LayCards(tuple(map(card, names)), meld)


def table(discards, *melds, spread=0):
    piles = [("", -4, -14), *((names, 3.5 + spread * n, -14) for n, names in enumerate(discards))]
    return piles + [c for n, meld in enumerate(melds) for c in row(*meld, x=-9, y=13 * n)]


@pytest.fixture
def rummy(players):
    return players.start("rummy")


def test_a_game_is_tapped_in_to_its_end(rummy):
    rummy.do(TurnUpCard(card(FIRST)), CountHands((3, 11), 0, ()), DrawCards(1), arrange(RUN))
    assert [DiscardCard(card(SECOND)).open_to(rummy.session, s) for s in (0, 1)] == [True, False]
    rummy.do(DiscardCard(card(SECOND)))
    assert rummy.story[2:4] == ["Ann took the discard", "Ann laid a run of 3"]
    assert rummy.session.standing.winners == (0,)


def test_a_spoilt_table_is_pointed_at_and_put_right(rummy):
    rummy.do(arrange((*BOOK, FIRST)), DiscardCard(card(SECOND)))
    assert rummy.fouls == ["bad-meld"]
    groups = rummy.session.table.line(rummy.session.log.steps[-1]).exhibit.diagram.groups
    assert [group.faulty for group in groups] == [(), (3,)]
    assert [TakeBackDiscard().open_to(rummy.session, seat) for seat in (0, 1)] == [True, False]
    rummy.do(TakeBackDiscard(), MoveCards(((0, 3),), None), DiscardCard(card(FIRST)))
    assert (rummy.state.valid, rummy.state.hands, rummy.state.mover) == (True, (8, 11), 1)


def test_a_foul_voted_down_lets_the_player_go_out(rummy):
    rummy.do(CountHands((2, 11), 0, ()), arrange(BOOK[:2]), DiscardCard(card(FIRST)))
    assert rummy.session.standing.winners is None
    rummy.do(ChallengeFoul(rummy.last))
    rummy.vote(False)
    assert (rummy.fouls, rummy.session.standing.winners) == ([], (0,))


@pytest.mark.parametrize(
    "command",
    [DrawCards(2), TakeBackDiscard(), LayCards(((1, 99),), 0), DiscardCard((3, 3))]
    + [arrange(BOOK, 1), arrange(BOOK * 14), MoveCards(((0, 0),), 0)],
)
def test_nonsense_is_refused(rummy, command):
    with pytest.raises(Refused):
        rummy.do(command)
    assert rummy.story == []


@pytest.mark.parametrize("spread", [0, 2.5])
@pytest.mark.parametrize("is_photo", [False, True])
def test_turns_are_followed_from_the_table(rummy, spread, is_photo):
    for discards, *melds in (
        [(FIRST,)],
        [(FIRST, "Kite/Cake"), BOOK],
        [(FIRST, "Kite/Cake", SECOND), BOOK],
        [(FIRST, THIRD), BOOK, RUN],
    ):
        show(rummy, table(discards, *melds, spread=spread), is_photo)
    assert rummy.story[1:] == [
        "Ann laid a book of 3",
        "Ann discarded Kite and Cake",
        "Bob discarded Rocket and Snail",
        "Ann took 2 discards",
        "Ann laid a run of 3",
        "Ann discarded Teapot and Baker",
    ]
    assert (rummy.fouls, rummy.state.hands) == ([], (6, 11))


def test_a_rearranged_table_is_judged_at_the_discard(rummy):
    show(rummy, table([FIRST], BOOK, RUN))
    show(rummy, table([FIRST], BOOK[:2], (*RUN, BOOK[2])))
    assert (rummy.fouls, rummy.state.faults) == ([], ((0, 1), (3,)))
    show(rummy, table([FIRST, SECOND], BOOK[:2], (*RUN, BOOK[2])))
    assert rummy.fouls == ["bad-meld"]
    assert len(rummy.session.table.line(rummy.session.log.steps[-1]).exhibit.marks) == 3


@pytest.mark.parametrize("third", ["?/Bee", "~Cake/Bee", "?/?"])
def test_what_is_unknown_or_guessed_is_no_foul(rummy, third):
    show(rummy, table([FIRST]))
    show(rummy, table([FIRST, SECOND], (*BOOK[:2], third)))
    assert (rummy.fouls, rummy.state.mover) == ([], 1)


def test_a_card_out_of_sight_is_asked_for_and_not_called_stolen(rummy):
    show(rummy, table([FIRST]))
    show(rummy, table([FIRST, SECOND], BOOK))
    with pytest.raises(Unclear, match="is missing from the table"):
        show(rummy, table([FIRST, SECOND, THIRD], BOOK[:2]))
    show(rummy, table([FIRST, SECOND, THIRD], (*BOOK[:2], "?/Bee")))
    assert (rummy.fouls, rummy.state.melds) == ([], (tuple(map(card, BOOK)),))


def test_a_card_seen_late_counts_for_the_turn_that_it_mends(rummy):
    show(rummy, table([FIRST]))
    show(rummy, table([FIRST, SECOND], BOOK[:2]))
    show(rummy, table([FIRST, SECOND], BOOK))
    assert (rummy.state.fouled, rummy.state.hands, rummy.state.mover) == (None, (8, 11), 1)


def test_a_correction_holds_for_as_long_as_the_card_is_misread(rummy):
    misread = *BOOK[:2], "Penguin/Bee"
    show(rummy, table([FIRST], misread))
    show(rummy, table([FIRST, SECOND], misread, RUN))
    assert rummy.fouls == ["bad-meld"]
    rummy.do(Correct(rummy.session.table.arrangement.move.id, 2, card(BOOK[2])))
    rummy.restart()
    show(rummy, table([FIRST, SECOND, THIRD], misread, RUN, ("Band/Cat", "Band/Fox", "Band/Bee")))
    assert (rummy.fouls, rummy.state.valid, rummy.state.hands) == ([], True, (5, 8))


def test_an_undone_discard_is_not_put_back(rummy):
    show(rummy, table([FIRST]))
    show(rummy, table([FIRST, SECOND]))
    rummy.do(Undo())
    show(rummy, table([FIRST, SECOND], BOOK))
    assert rummy.story[1:] == ["Ann laid a book of 3"]


def test_with_no_draw_pile_in_view_it_asks_for_one(rummy):
    with pytest.raises(Unclear, match="draw pile"):
        show(rummy, row(*BOOK))


def test_photos_are_read_by_the_real_models(rummy):
    photograph(rummy, table([FIRST]), 56)
    photograph(rummy, table([FIRST, SECOND], BOOK, (*RUN, THIRD)), 56)
    assert (rummy.fouls, rummy.state.faults) == (["bad-meld"], ((), (3,)))


def test_a_turn_is_seen_as_hands_play_it(rummy):
    film = CardFilm(cloth(52, (960, 720)), rendered(table([FIRST])))
    rummy.watch(film.wait(1))
    rummy.watch(film.play(*map(Reach, rendered(row(*BOOK, x=-9)))), film.wait(1.2))
    rummy.watch(film.play(Reach(laid(SECOND, 3.9, -13.8, 5), 0)), film.wait(1.6))
    assert rummy.story[1:] == ["Ann laid a book of 3", "Ann discarded Rocket and Snail"]
