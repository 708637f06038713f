from itertools import pairwise

import pytest

from scorekeeper.cards.commands import Correct
from scorekeeper.errors import Refused
from scorekeeper.games.solitaire.commands import (
    ClearSeries,
    CountPiles,
    FlipHand,
    MoveCards,
    PutBack,
    RevealCards,
    TakeTable,
)
from scorekeeper.session.game_session import Undo
from scorekeeper.session.watching import Unclear, Waiting
from tests.card_games.looks import photograph, show
from tests.card_games.support import card

CHAIN = "Owl", "Cat", "Fox", "Bee", "Kite", "Cake", "Frog", "Crab"
DEAL = tuple(map("/".join, pairwise(CHAIN)))  # Each goes on the one before.


def move(source, target):
    return MoveCards(((source, 0),), target)


def table(hand=None, turn=1, shift=0, **changed):
    """`p2=["Owl/Cat", ...]` is what lies on pile 2. With `turn=-1` the camera faces the player."""
    piles = [changed.get(f"p{n + 1}", [names]) for n, names in enumerate(DEAL)]
    cards = [("", -21, -17), *([(hand, -13, -17)] if hand else [])]
    for n, pile in enumerate(piles):
        cards += [(names, 7 * n - 21, 4.35 * row - 5) for row, names in enumerate(pile)]
    return [(names, x * turn + shift, y * turn, 90 - 90 * turn) for names, x, y in cards]


@pytest.fixture
def solitaire(players):
    return players.start("solitaire", ["Ann"])


@pytest.fixture
def dealt(solitaire):
    show(solitaire, table())
    return solitaire


def test_a_series_is_hinted_built_and_cleared_for_the_win(solitaire):
    solitaire.do(RevealCards(tuple(range(7)), tuple(map(card, DEAL))))
    hint = solitaire.page()["hints"][0]
    assert hint["text"] == "Move Frog and Crab from pile 7 to pile 6, by its Frog."
    solitaire.do(CountPiles((0,) * 7, 72), *(move(n, n - 1) for n in range(6, 0, -1)))
    assert solitaire.page()["now"]["title"] == "Pile 1 can be cleared"
    solitaire.do(ClearSeries(0))
    assert (solitaire.fouls, solitaire.session.standing.winners) == ([], (0,))


def test_a_foul_is_put_back(dealt):
    before = dealt.state
    dealt.do(move(3, 0), PutBack(), ClearSeries(0), PutBack())
    assert (dealt.fouls, dealt.state) == (["no-match", "short-series"], before)


@pytest.mark.parametrize(
    "command",
    [move(7, 0), move(1, 1), move(9, 0), move(0, 9), ClearSeries(-1)]
    + [
        RevealCards((0,), ((1, 2),)),
        FlipHand((1, 99)),
        CountPiles((1,), 0),
        PutBack(),
        TakeTable(),
    ],
)
def test_nonsense_is_refused(dealt, command):
    with pytest.raises(Refused):
        dealt.do(command)
    assert len(dealt.story) == 7


@pytest.mark.parametrize("turn", [1, -1])
@pytest.mark.parametrize("shift", [0, 7])
def test_moves_are_followed_wherever_the_camera_is(solitaire, turn, shift):
    show(solitaire, table(turn=turn))
    show(solitaire, table("Band/Fox", turn, shift, p1=DEAL[:2], p2=["Whale/Snail"]))
    show(solitaire, table(None, turn, p1=[*DEAL[:2], "Fox/Band"], p2=["Whale/Snail"]))
    assert solitaire.story[7:] == [
        "Ann moved Cat and Fox from pile 2 to pile 1",
        "Ann turned up Whale and Snail on pile 2",
        "Ann flipped to Band and Fox",
        "Ann moved Band and Fox from the hand to pile 1",
    ]
    assert [pile.hidden for pile in solitaire.state.piles] == [0, 0, 2, 3, 4, 5, 6]


def test_a_wrong_move_is_called_and_seen_to_go_back(dealt):
    show(dealt, table(p1=[DEAL[0], DEAL[3]], p4=[""]))
    assert (dealt.fouls, dealt.state.faults[0]) == (["no-match"], (1,))
    show(dealt, table())
    assert dealt.story[-1] == "Ann put the cards back"


def test_it_does_not_matter_which_of_two_matched_cards_seems_on_top(dealt):
    show(dealt, table(p1=DEAL[:2], p2=[""])[::-1])
    assert (dealt.fouls, dealt.story[7:]) == ([], ["Ann moved Cat and Fox from pile 2 to pile 1"])


def test_cards_in_the_air_are_no_foul(dealt):
    with pytest.raises(Waiting, match="Pile 3's cards are out of view"):
        show(dealt, table(p3=[""]))
    show(dealt, table("Cat/Band"))
    show(dealt, table("Whale/Snail"))
    show(dealt, table("Whale/Snail", p1=[DEAL[0], "Cat/Band"]))
    assert (dealt.fouls, dealt.state.stock) == ([], 69)
    assert dealt.state.waste[-1] == card("Whale/Snail")


def test_an_unknown_card_is_no_foul(dealt):
    show(dealt, table("Whale/Snail"))
    with pytest.raises(Unclear):
        show(dealt, table(p1=[DEAL[0], "?/?"]))
    assert dealt.fouls == []


@pytest.mark.parametrize("missed", [DEAL[1:2], DEAL[:1] + DEAL[2:4]])
def test_cards_missed_in_a_series_change_nothing(dealt, missed):
    dealt.do(*(move(n, 0) for n in (1, 2, 3)))
    piles = table(p1=DEAL[:4], p2=[""], p3=[""], p4=[""])
    show(dealt, [one for one in piles if one[0] not in missed])
    assert len(dealt.story) == 10


def test_a_table_that_cannot_be_followed_is_taken_as_it_lies(dealt):
    jumble = table(p1=["Band/Whale", "Whale/Snail"], p2=["Rocket/Baker"], p3=DEAL[:3])
    with pytest.raises(Unclear, match="No move explains"):
        show(dealt, jumble)
    dealt.do(TakeTable())
    show(dealt, jumble)
    assert [len(pile.series) for pile in dealt.state.piles] == [2, 1, 3, 1, 1, 1, 1]
    assert (dealt.state.piles[1].hidden, dealt.state.stock, dealt.state.cleared) == (0, 70, 0)


def test_the_camera_puts_back_nothing_undone_or_corrected(solitaire):
    misread = {"p1": ["Owl/Penguin"]}
    show(solitaire, table(**misread))
    solitaire.do(Correct(1, 0, card(DEAL[0])))
    show(solitaire, table("Band/Whale", **misread))
    solitaire.do(Undo())
    solitaire.restart()
    show(solitaire, table("Band/Whale", p1=["Owl/Penguin", DEAL[1]], p2=[""]))
    assert solitaire.story[7:] == ["Ann moved Cat and Fox from pile 2 to pile 1"]
    assert solitaire.fouls == []


def test_photos_are_read_by_the_real_models(solitaire):
    photograph(solitaire, table(), 64, (1600, 1200))
    photograph(solitaire, table("Band/Whale", p1=DEAL[:2], p2=["Rocket/Snail"]), 64, (1600, 1200))
    assert solitaire.story[7:] == [
        "Ann moved Cat and Fox from pile 2 to pile 1",
        "Ann turned up Rocket and Snail on pile 2",
        "Ann flipped to Band and Whale",
    ]
