import pytest

from scorekeeper.cards.commands import ChallengeFoul, Correct, Finish
from scorekeeper.errors import Refused
from scorekeeper.games.go_fish.commands import AskFor, ClaimPair, CountHands, LayPair, TakeBackCards
from scorekeeper.session.game_session import Undo
from tests.card_games.looks import photograph, rendered, row, show
from tests.card_games.support import IDS, card, cloth, laid
from vision.render.cards.film import CardFilm, Reach

OWLS, BEES = ("Owl/Cat", "Fox/Owl"), ("Bee/Kite", "Bee/Cake")
ODD = "Whale/Frog", "Crab/Teapot"
OWL_PAIR, BEE_PAIR = "Somebody laid a pair of Owl.", "Somebody laid a pair of Bee."


def lay(seat, names):
    return LayPair(seat, tuple(map(card, names)))


@pytest.fixture
def fish(players):
    return players.start("go-fish")


def test_pairs_are_counted_and_the_winner_says_so(fish):
    fish.do(lay(0, OWLS), lay(1, ODD), lay(1, BEES))
    assert (fish.session.standing.scores, fish.fouls) == ((1, 1), ["no-match"])
    with pytest.raises(Refused, match="good pair"):
        fish.do(TakeBackCards(1))
    fish.do(TakeBackCards(2))
    assert fish.state.faults == ()
    assert [Finish((1,)).open_to(fish.session, seat) for seat in (0, 1)] == [False, True]
    fish.do(Finish((1,)))
    assert fish.session.standing.winners == (1,)


@pytest.mark.parametrize(("stands", "pairs"), [(True, 0), (False, 1)])
def test_the_table_votes_on_a_foul(fish, stands, pairs):
    fish.do(lay(0, ODD), ChallengeFoul(1, by=0))
    fish.vote(stands)
    assert fish.session.standing.scores == (pairs, 0)
    fish.do(Undo())
    assert fish.fouls == ["no-match"]


def test_with_asks_the_hands_are_followed_to_the_end(players):
    fish = players.start("go-fish", enter_asks=True)
    fish.do(lay(0, BEES), CountHands((1, 4), 0), AskFor(0, 1, "given", IDS["Owl"]))
    assert not AskFor(1, 0, "missed").open_to(fish.session, 1)
    fish.restart()
    show(fish, row(*OWLS))
    assert fish.story[-2:] == ["Ann asked Bob for Owl, and got it", "Ann laid a pair of Owl"]
    assert (len(fish.session.table.lays), fish.session.standing.winners) == (2, (0,))


def test_a_pair_is_counted_once_wherever_it_goes(fish):
    show(fish, row(OWLS[0]))
    show(fish, row(*OWLS))
    show(fish, [])
    show(fish, [*row(*OWLS, *BEES, y=20)])
    show(fish, [(OWLS[0], 0, 0), (OWLS[1], 0, 4.4)])
    assert fish.story == [OWL_PAIR, BEE_PAIR]


def test_a_row_of_pairs_is_read_in_the_players_favour(fish):
    show(fish, row("Owl/Cat", "Bee/Owl", "Bee/Kite", "Kite/Cake", *ODD))
    assert [bool(lay.foul) for lay in fish.state.laid].count(False) == 2
    assert fish.state.faults[0].cards == tuple(map(card, ODD))


def test_three_of_a_kind_are_a_foul_until_one_is_taken_back(fish):
    show(fish, row(*OWLS, "Owl/Bee"))
    show(fish, row(*OWLS))
    assert fish.fouls == ["pairs-only"]
    assert fish.story[1:] == ["Cards were taken back.", OWL_PAIR]


@pytest.mark.parametrize("other", ["?/Cake", "~Bee/Cake", "?/?"])
def test_what_is_unknown_or_guessed_is_no_foul(fish, other):
    for _ in range(2):
        show(fish, row("Owl/Cat", other))
    assert (fish.fouls, len(fish.story)) == ([], other != "?/?")


def test_the_camera_puts_back_nothing_undone_or_corrected(fish):
    table = row(*OWLS) + row("Bee/Kite", "Frog/Cake", y=20)
    show(fish, table)
    fish.do(Correct(2, 1, card("Bee/Cake")))
    fish.restart()
    show(fish, table)
    assert fish.story == [OWL_PAIR, BEE_PAIR]
    fish.do(Undo(), Undo())
    show(fish, table)
    assert fish.story == [OWL_PAIR]


def test_pairs_go_to_whoever_claimed_the_nearest(fish):
    show(fish, row(*OWLS))
    fish.do(ClaimPair(1, 1))
    assert not ClaimPair(1, 0).open_to(fish.session, 0)
    show(fish, row(*OWLS) + row(*BEES, y=11) + row("Frog/Crab", "Frog/Band", y=-35))
    assert [lay.seat for lay in fish.state.laid] == [1, 1, None]


def test_a_photo_is_read_by_the_real_models(fish):
    river = [("", 12, -6, 20), ("", 13, 7, -15)]
    photograph(fish, river + row(*OWLS, x=-13, y=-7) + row(*ODD, x=-11, y=7), 44)
    assert fish.story == [OWL_PAIR, "Somebody laid two cards that do not match."]
    assert fish.manager.evidence(fish.session.log.steps[0].move.evidence)


def test_a_pair_is_seen_as_hands_lay_it(fish):
    film = CardFilm(cloth(), rendered([("", 12, -6, 20)]))
    for names, x in zip(OWLS, (-6, 0.3), strict=True):
        fish.watch(film.play(Reach(laid(names, x))), film.wait(1.2))
    assert fish.story == [OWL_PAIR]


def test_a_pair_belongs_to_the_player_whose_arm_laid_it(fish):
    film = CardFilm(cloth())
    fish.watch(film.wait(1))

    def put(pair, y, bearing):
        fish.watch(film.play(*(Reach(one, bearing) for one in rendered(row(*pair, x=-3, y=y)))))
        fish.watch(film.wait(3))

    put(OWLS, 6, 90)
    assert fish.page()["questions"][0]["title"] == "Whose pair is that?"
    fish.press("Bob")
    put(BEES, -6, 270)
    assert (fish.session.standing.scores, fish.page()["questions"]) == ((1, 1), [])
