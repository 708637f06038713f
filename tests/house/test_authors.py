"""A move stays its player's when another is amended, and counts once however it is reported."""

from itertools import islice
from random import Random

import pytest

from referee.core.cards import PACKS
from referee.games.crazy_eights import rules as crazy_eights
from referee.games.skull import rules as skull
from referee.games.uno import state as uno
from scorekeeper.cards.commands import Correct, Strike
from scorekeeper.cards.indexed.commands import Act, Missed
from scorekeeper.errors import Question, Refused
from scorekeeper.session.game_session import Undo
from tests.every_game.test_always import authors
from tests.every_game.test_random_play import astray, started
from tests.house.layouts import fan
from tests.house.support import HOUSE_GAMES


def watched(players, game, *cards):
    players.start(game, 3)
    for card in cards:
        players.see(card)
    return [step.move.id for step in players.session.log.steps]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", HOUSE_GAMES)
def test_striking_or_renaming_any_move_changes_no_other_author(players, name, seed):
    rng = Random(seed)
    bot = started(players, name, rng)
    for seat, deed in islice(bot.play(rng, players), 20):
        players.tap(None if rng.random() < 0.7 and name not in ("mafia", "meow") else seat, deed)
        if players.session.is_over:
            break
    session, before = players.session, authors(players.session)
    named = {
        card for step in session.log.steps for card in session.table.cards_in(step.move.action)
    }
    unseen = [card for card in PACKS[session.table.cards.game.pack] if card not in named]
    for move in (
        step.move.id for step in session.log.steps if not session.table.cards.is_doubted(step)
    ):
        for amendment in Strike(move), Correct(move, 0, rng.choice(unseen)):
            try:
                players.do(amendment)
            except Refused:
                continue
            for other, author in authors(players.session).items():
                was = before.get(other)
                assert other == move or None in (was, author) or author == was
            assert astray(bot, session.table.cards.game, players.state) == 0
            players.do(Undo())


def test_a_struck_card_leaves_the_next_with_its_player_and_no_foul(players):
    moves = watched(players, "crazy-eights", "4H", "5H", "6H", "7H")
    before = players.state
    players.do(Strike(moves[1]))
    players.restart()
    assert players.story[1:] == ["Bob played the 6 of hearts", "Cy played the 7 of hearts"]
    assert (players.state.hands, players.fouls) == ((5, 4, 4), [])
    players.do(Undo())
    assert players.state == before


@pytest.mark.parametrize(("card", "bob"), [("red-skip", 6), ("red-reverse", 6), ("red-draw2", 8)])
def test_a_renamed_card_leaves_the_next_with_its_player(players, card, bob):
    moves = watched(players, "uno", "red-4", "red-5", "red-6")
    players.do(Correct(moves[1], 0, card))
    assert (players.story[-1], players.fouls) == ("Bob played a red 6", [])
    assert players.state.hands == (6, bob, 7)


def test_a_kept_author_who_now_owes_cards_draws_them_and_keeps_the_move(players):
    players.start("uno", 3, stacking=True).do(*(uno.Play((f"red-{n}",)) for n in (4, 5, 6)))
    players.do(Correct(players.session.log.steps[1].move.id, 0, "red-draw2"))
    assert (players.story[-1], players.state.hands) == ("Bob played a red 6", (6, 8, 7))


def test_meow_keeps_the_hands_that_only_its_chairman_sees(players):
    moves = watched(players, "meow", "4H", "5H", "6H")
    players.do(Correct(moves[1], 0, "8H"))
    assert players.state.hands == (7, 6, 6)


def test_a_turn_that_was_guessed_past_an_unread_card_follows_its_name(players):
    watched(players, "uno", "red-4", "~red-skip", "red-6")
    players.press("Yes")
    assert players.story[-1] == "Cy played a red 6"


def test_a_missed_card_takes_its_turn_even_from_a_kept_author(players):
    moves = watched(players, "crazy-eights", "4H", "5H", "6H")
    players.do(Strike(moves[1]), Missed(moves[2], "9H"))
    assert players.story[1:] == ["Ann played the 9 of hearts", "Bob played the 6 of hearts"]


def test_a_bet_cannot_be_struck_from_under_its_flip(players):
    players.start("skull", 3).do(skull.Bet(0, 1), skull.Bet(1, 2), skull.Flip("2C"))
    with pytest.raises(Refused, match="give a later move of Bob's to Ann"):
        players.do(Strike(players.session.log.steps[1].move.id))


def test_no_page_can_name_an_author(players):
    watched(players, "crazy-eights", "4H")
    with pytest.raises(Refused, match="no such move"):
        players.do(Act("play", {"card": "5H", "author": 2}))


@pytest.mark.parametrize("seen", ["9H", "~9H"])
@pytest.mark.parametrize(
    ("game", "label"),
    [("crazy-eights", "I play a card"), ("meow", "I play a card"), ("rat-slap", "Turn up a card")],
)
def test_a_tap_on_the_card_that_the_camera_has_just_logged_is_that_card(players, game, label, seen):
    watched(players, game, "4H", seen)
    players.press(label, players.session.table.author(players.session.log.steps[-1]), card="9H")
    assert (players.session.table.cards.known, players.fouls) == (("4H", "9H"), [])
    assert not players.page()["questions"]


def test_that_tap_says_whose_card_it_was(players):
    watched(players, "crazy-eights", "4H", "9H")
    players.tap(2, crazy_eights.Play("9H"))
    assert (players.story[1:], players.fouls) == (["Cy played the 9 of hearts"], ["out-of-turn"])


def test_a_meld_that_is_seen_and_then_tapped_is_laid_once(players):
    players.start("house-rummy").press("Turn up a card", card="8D")
    players.see(*fan("9H 9D 9C", 0, 0))
    players.press("Lay a meld", 0, cards=["9C", "9D", "9H"])
    assert len(players.state.on_table) == 3


@pytest.mark.parametrize(("answer", "sevens"), [("The same card", 1), ("Another one", 2)])
def test_a_card_that_has_a_twin_is_asked_about(players, answer, sevens):
    watched(players, "uno", "red-4", "red-7")
    with pytest.raises(Question, match="just seen a red 7") as asked:
        players.do(uno.Play(("red-7",)))
    players.do(asked.value.answers[answer])
    assert players.state.cards.count("red-7") == sevens


@pytest.mark.parametrize(
    ("game", "cards"),
    [("uno", "red-0 red-3 blue-3 blue-5 red-0"), ("crazy-eights", "4H 4S 9S 2S 4H")],
)
def test_no_foul_is_shown_on_a_card_that_may_be_misread(players, game, cards):
    watched(players, game, *cards.split())
    page = players.page()
    assert (page["now"]["tone"], page["table"][0]["faulty"]) == (None, [])
    players.press("Yes, play on")
    assert players.page()["now"]["tone"] == "bad"
