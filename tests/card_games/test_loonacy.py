import io
from dataclasses import replace

import pytest
from PIL import Image

from scorekeeper.cards.commands import Correct, Finish
from scorekeeper.errors import Question, Refused
from scorekeeper.games.loonacy.commands import (
    ChallengeFoul,
    ChallengeOrder,
    LayCard,
    Own,
    TakeCardBack,
)
from scorekeeper.games.loonacy.seeing import after_seeing
from scorekeeper.session.evidence import Evidence, Sighting
from scorekeeper.session.game_session import Undo
from tests.card_games.support import IDS, card, cloth, laid
from vision.render.cards.designs import TwoPictures
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import Laid

FOUR = "Ann", "Bob", "Cy", "Di"  # and so two piles
DEALT = laid("Owl/Whale", -5, 0, 5), laid("Rocket/Cake", 5, 0, -6)


def tops(players):
    return [top and {*top} for top in players.state.tops]


def shows(*cards):
    return [{*card(names)} for names in cards]


@pytest.fixture
def dealt(players):
    players.start("loonacy", FOUR).do(LayCard(0, card("Owl/Whale")), LayCard(1, card("Bee/Cake")))
    return players


@pytest.fixture
def film(players):
    film = CardFilm(cloth(), DEALT)
    players.start("loonacy", FOUR).watch(film.wait(1))
    assert tops(players) == shows("Owl/Whale", "Rocket/Cake")
    return film


def put(film, *cards, seconds=1):
    film.cut_to([*film.cards, *cards])
    yield from film.wait(seconds)


def test_a_foul_is_owned_and_taken_back_from_a_phone(dealt):
    dealt.do(LayCard(0, card("Cat/Fox")), LayCard(0, card("Cat/Fox")))
    take_back = TakeCardBack(0, card("Cat/Fox"))
    assert take_back.open_to(dealt.session, 2)
    assert not TakeCardBack(1, card("Bee/Cake")).open_to(dealt.session, 2)
    dealt.do(Own(dealt.last, 2), take_back)
    assert dealt.story[2:] == ["Cy laid Cat and Fox on pile 1", "A card went back from pile 1."]
    assert (dealt.fouls, dealt.state.faults) == (["no-match"], ())
    with pytest.raises(Refused, match="no longer on top"):
        dealt.do(take_back)


def test_the_table_can_overrule_a_foul_and_undo_its_vote(dealt):
    dealt.do(LayCard(0, card("Cat/Fox")))
    dealt.do(ChallengeFoul(dealt.last, by=1))
    dealt.vote(yes=False)
    assert dealt.fouls == []
    dealt.do(Undo())
    assert dealt.fouls == ["no-match"]


def test_two_phones_race_and_the_table_reverses_the_order(dealt):
    onto = card("Owl/Whale")
    dealt.do(LayCard(0, card("Owl/Cat"), onto, 0), LayCard(0, card("Whale/Fox"), onto, 1))
    assert dealt.fouls == ["lost-race"]
    dealt.do(ChallengeOrder(dealt.last, by=1))
    dealt.vote(yes=False)
    assert [(one.seat, bool(one.foul)) for one in dealt.state.piles[0][1:]] == [
        (1, False),
        (0, True),
    ]


def test_only_the_winner_says_so_from_a_phone(dealt):
    assert [Finish((1,)).open_to(dealt.session, seat) for seat in (0, 1)] == [False, True]
    dealt.do(Finish((1,)))
    with pytest.raises(Refused, match="over"):
        dealt.do(LayCard(0, card("Owl/Cat")))


def test_no_foul_is_called_on_a_doubtful_reading_or_against_one(dealt):
    def see(names, *doubts):
        sighting = Sighting(card(names), ((0, 0),) * 4, doubts)
        evidence = Evidence((sighting,), jpeg=b"photo")
        dealt.manager.change(
            dealt.manager.snapshot.revision, lambda s: after_seeing(s, 0, evidence)
        )

    see("Cat/Fox", IDS["Fox"])
    doubtful = dealt.last
    see("Crab/Frog")
    assert dealt.fouls == []
    dealt.do(Correct(doubtful, 0, card("Cat/Snail")))
    assert dealt.fouls == ["no-match"]


def test_the_camera_flags_a_mismatch_and_sees_it_taken_back(players, film):
    good, bad = laid("Whale/Penguin", -4.6, 0.4, 170), laid("Cat/Fox", 5.3, -0.5, 9)
    players.watch(film.play(Reach(good), Reach(bad, 270, after=1)), film.wait(0.8))
    assert players.state.faults == (1,)
    assert players.manager.evidence(players.session.log.steps[-1].move.evidence)
    players.watch(film.play(Reach(bad, 270, lifts=True)), film.wait(0.8))
    assert tops(players) == shows("Whale/Penguin", "Rocket/Cake")
    assert (players.fouls, players.state.faults) == (["no-match"], ())


def test_a_race_is_filmed_and_the_second_card_loses(players, film):
    first, second = laid("Owl/Cat", -5.5, 0.5, -8), laid("Whale/Fox", -4.5, -0.6, 190)
    players.watch(film.play(Reach(first, 120), Reach(second, 250, after=2)), film.wait(0.8))
    assert players.fouls == ["lost-race"]
    step = players.session.log.steps[-1]
    race = players.session.table.evidence(step).film
    assert 0 < race.first < race.second < len(race.times)
    assert race.lead == pytest.approx(0.25, abs=0.13)
    width, height = Image.open(io.BytesIO(players.manager.evidence(step.move.evidence))).size
    assert height // (width // race.columns) * race.columns >= len(race.times)


def test_a_card_of_another_deck_is_no_foul_and_nor_is_the_next(players, film):
    stranger = Laid(TwoPictures(5).face(0, 1), -5, 0.3, -4)
    players.watch(put(film, stranger, seconds=1.5))
    assert tops(players)[0] == {*card("?/?")}
    players.watch(put(film, laid("Cat/Fox", -5.2, 0, 10)))
    assert (tops(players)[0], players.fouls) == ({*card("Cat/Fox")}, [])


def test_the_camera_keeps_to_a_correction_and_an_undo(players, film):
    misread, foul = laid("Whale/Penguin", -5, 0.4, -7), laid("Cat/Fox", -5, 0, 12)
    players.watch(put(film, misread))
    players.do(Correct(players.last, 0, card("Whale/Crab")))
    players.watch(put(film, foul))
    film.cut_to(film.cards[:-1])
    players.watch(film.wait(1), put(film, laid("Cake/Bee", 5, 0.4, 8)))
    players.do(Undo())
    players.restart()
    players.watch(film.wait(1))
    assert tops(players) == shows("Whale/Crab", "Rocket/Cake")


def test_a_knock_to_the_camera_is_no_move(players, film):
    film.cut_to([replace(one, x=one.x + 9.5) for one in film.cards])
    players.watch(film.wait(3), put(film, laid("Owl/Cat", 4.5, 0.3, -9)))
    assert (tops(players), players.fouls) == (shows("Owl/Cat", "Rocket/Cake"), [])
    assert len(players.story) == 3


def test_cards_played_out_of_sight_bring_no_foul(players, film):
    players.restart()
    players.watch(put(film, laid("Cat/Fox", -5, 0.3, -8)))
    assert (tops(players), players.fouls) == (shows("Cat/Fox", "Rocket/Cake"), [])


def test_photos_from_any_side_follow_the_piles(players):
    players.start("loonacy", FOUR).photograph(*DEALT)
    players.photograph(laid("Cake/Bee", -6), laid("Owl/Whale", 6, 2, 180))
    players.photograph(laid("Cake/Bee", -6), laid("Cat/Fox", 6))
    assert (tops(players), players.fouls) == (shows("Cat/Fox", "Cake/Bee"), ["no-match"])


def test_the_piles_of_one_game_are_not_dealt_in_the_next(players, film):
    players.start("loonacy", FOUR).watch(film.wait(1))
    assert players.story == []
    film.cut_to([laid("Cat/Fox", -11, 3), laid("Bee/Frog", 4, -1)])
    players.watch(film.wait(3.5))
    assert {frozenset(top) for top in tops(players)} == {
        *map(frozenset, shows("Cat/Fox", "Bee/Frog"))
    }
    assert (len(players.story), players.fouls) == (2, [])


def test_a_photo_must_show_every_pile_if_only_as_an_unknown_card(players):
    players.start("loonacy", FOUR).photograph(*DEALT)
    with pytest.raises(Refused, match="pile is missing"):
        players.photograph(laid("Owl/Cat", -5))
    players.photograph(Laid(TwoPictures(5).face(0, 1), -5), DEALT[1])
    players.photograph(laid("Cat/Fox", -5), DEALT[1])
    assert (tops(players), players.fouls) == (shows("Cat/Fox", "Rocket/Cake"), [])


def played(film, names, x, bearing):
    yield from film.play(Reach(laid(names, x, 0.5, bearing / 30), bearing))
    yield from film.wait(1)


def test_an_arm_is_asked_about_once_and_then_hands_are_counted(players, film):
    players.watch(played(film, "Owl/Cat", -5, 90))
    assert players.page()["questions"][0]["title"] == "Who laid that?"
    players.press("Cy")
    players.watch(played(film, "Cat/Fox", -5, 90))
    assert (players.state.hands, players.page()["questions"]) == ((7, 7, 5, 7), [])


def test_one_answer_settles_every_card_from_that_side(players, film):
    players.watch(played(film, "Owl/Cat", -5, 270), played(film, "Bee/Cake", 5, 270))
    players.press("Bob")
    assert players.state.hands == (7, 5, 7, 7)


@pytest.mark.parametrize(
    ("answer", "hands"),
    [("Yes, all are Di's", (7, 7, 6, 5)), ("No, only this move", (7, 6, 6, 6))],
)
def test_changing_an_answer_asks_about_the_other_cards_of_that_arm(players, film, answer, hands):
    players.watch(played(film, "Owl/Cat", -5, 270))
    first = players.last
    players.press("Bob")
    players.watch(played(film, "Bee/Cake", 5, 270), played(film, "Cat/Fox", -5, 90))
    players.press("Cy")
    with pytest.raises(Question, match="1 other move, counted for Bob") as asked:
        players.do(Own(first, 3))
    players.do(asked.value.answers[answer])
    assert players.state.hands == hands
    players.do(Undo())
    assert players.state.hands == (7, 5, 6, 7)


def test_a_hand_that_is_counted_down_to_nothing_is_asked_about_and_wins(dealt):
    chain = "Owl/Cat", "Cat/Fox", "Fox/Owl", "Owl/Whale", "Whale/Frog", "Frog/Crab", "Crab/Teapot"
    for names in chain:
        dealt.do(LayCard(0, card(names), seat=1))
    assert dealt.page()["questions"][0]["title"] == "Is Bob out?"
    dealt.press("No, we drew a card")
    assert (dealt.state.hands, dealt.page()["questions"]) == ((8, 1, 8, 8), [])
    dealt.do(Undo())
    dealt.press("Yes, and wins")
    assert dealt.session.standing.winners == (1,)
