"""Games with a taught pack that has fewer than 52 cards."""

from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import pytest

import tableside
from referee.core.cards import UNKNOWN
from referee.core.melds import judge_meld, split_into_melds
from referee.games.bluff.rules import Lay
from referee.games.house_rummy import actions as rummy
from referee.games.mongoose import rules as mongoose
from referee.games.rat_slap.rules import Flip, Recount, Slap
from referee.games.rat_slap.slaps import rule_on_slap
from scorekeeper.cards.indexed import spec as house
from scorekeeper.errors import Refused
from scorekeeper.games import all_games
from scorekeeper.library import Library
from tests.card_games.support import offers_on
from tests.faces.odd import cards_in, deck_of
from tests.house.support import NAMES, PICTURE, face

GERMAN, ITALIAN = (1, 7, 8, 9, 10, 11, 12, 13), (1, 2, 3, 4, 5, 6, 7, 11, 12, 13)
SIZES = {"german": 32, "italian": 40}
GAMES = {
    spec.game.name: spec.players
    for spec in all_games(Library(Path("nowhere")))
    if getattr(spec.game, "uses_cards", False) and spec.game.pack == "standard"
}
# Where the pack seats fewer players than the game does.
MOST_PLAYERS = {
    ("house-rummy", "german"): 2,
    ("meow", "german"): 4,
    ("spoons", "german"): 7,
    ("spoons", "italian"): 9,
}


def teach(players, cards, name="Odd"):
    players.library.decks.save(deck_of(name, cards))
    return name


def start(players, game, kind, seats=2, **settings):
    return players.start(
        game, seats, deck=teach(players, cards_in(kind), f"Our {kind}"), **settings
    )


def in_each_suit(ranks):
    return [rank + suit for rank in ranks.split() for suit in "SHDC"]


def counted(players):
    census = players.session.log.game.census(players.state)
    return len(census.known) + census.counted


@pytest.mark.parametrize("kind", SIZES)
@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_played_out_with_the_packs_own_cards_or_refuses_it(players, name, kind):
    if (name, kind) == ("crazy-eights", "italian"):
        with pytest.raises(Refused, match="needs 8s, and this deck has none"):
            start(players, name, kind)
        return
    seats = MOST_PLAYERS.get((name, kind), GAMES[name][-1])
    deck = start(players, name, kind, seats).state.settings.deck
    assert counted(players) == SIZES[kind]
    if seats + 1 in GAMES[name]:
        with pytest.raises(Refused, match=f"for {seats + 1} players, and there are {SIZES[kind]}"):
            players.start(name, seats + 1, deck=deck)

    players.start(name, GAMES[name][0], deck=deck)
    assert players.page()["ranks"] == list(GERMAN if kind == "german" else ITALIAN)
    bot = import_module(f"tests.every_game.bots.{name.replace('-', '_')}")
    for seat, deed in islice(bot.play(Random(0), players), 2000):
        players.tap(seat, deed)
        assert counted(players) == SIZES[kind]
        if players.session.is_over:
            break
    assert players.session.standing.winners is not None

    live = players.state
    players.library.decks.delete(deck)
    players.restart()
    assert players.state == live


def test_the_stacks_are_counted_and_won_with_32_cards(players):
    game = start(players, "rat-slap", "german")
    assert game.state.stacks == (16, 16)
    with pytest.raises(Refused, match="52 cards, and there are 32"):
        game.do(Recount((26, 26), 0))
    with pytest.raises(Refused, match="The 2 of clubs is not in this deck"):
        game.do(Flip("2C"))
    game.do(Recount((15, 17), 0), Recount((31, 1), 0), Flip("7S"), Flip("7H"), Slap(2, 0))
    assert game.session.standing.winners == (0,)


def test_two_short_packs_have_twins(players):
    deck = teach(players, in_each_suit("9 10 J Q K A"))
    game = players.start("rat-slap", deck=deck, packs=2)
    assert game.state.stacks == (24, 24)
    assert game.session.table.cards.has_twins


@pytest.mark.parametrize(
    ("cards", "size"),
    [
        (cards_in("german", sheets=1), 32),
        (cards_in("german")[1:], 32),
        (cards_in("italian", sheets=2), 40),
        (cards_in("standard", sheets=1), 52),
        (in_each_suit("6 7 8 9 10 J Q K A"), 36),
        (in_each_suit("10 J Q K A"), 20),
        (in_each_suit("A 2 3 4 5 6 7 8 9 J Q K"), 48),
    ],
)
def test_a_pack_is_of_the_size_of_its_kind(players, cards, size):
    assert counted(players.start("bluff", deck=teach(players, cards))) == size


@pytest.mark.parametrize(
    "cards", [["AS", "10H"], in_each_suit("K A"), in_each_suit("6 7 8 9 10 J Q K A")[1:]]
)
def test_a_part_of_no_known_kind_is_refused(players, cards):
    with pytest.raises(Refused, match=f"only {len(cards)} cards taught, which make no whole pack"):
        players.start("bluff", deck=teach(players, cards))


def test_a_few_cards_will_do_if_the_deck_says_its_kind(players):
    players.library.decks.save(replace(deck_of("Odd", ["AS", "10H"]), order="german"))
    assert counted(players.start("bluff", deck="Odd")) == 32


def test_a_half_taught_uno_pack_is_whole(players):
    assert counted(players.start("uno", deck=teach(players, cards_in("uno", sheets=1)))) == 108


@pytest.mark.parametrize(
    ("game", "seats", "ranks", "why"),
    [
        ("mongoose", 2, "9 10 J Q K", "needs aces"),
        ("merge-request", 2, "A 9 10 J Q", "needs kings"),
        ("merge-request", 3, "A 9 10 J Q K", "needs 26 cards for 3 players"),
        ("skull", 5, "A 9 10 J Q K", "enough for 4, not 5"),
        ("house-rummy", 2, "A 8 9 10 J Q K", "no 7s. Choose another wild rank"),
    ],
)
def test_a_game_says_why_a_pack_will_not_do(players, game, seats, ranks, why):
    with pytest.raises(Refused, match=why):
        players.start(game, seats, deck=teach(players, in_each_suit(ranks)))


@pytest.mark.parametrize("ranks", [(), (0, 1, 2), (7, 7, 8), (9, 8, 7), (13, 14)])
def test_settings_with_impossible_ranks_are_refused(players, ranks):
    with pytest.raises(Refused, match="ranks are numbers from 1 to 13"):
        players.start("bluff", ranks=ranks)


def test_runs_pass_over_the_ranks_that_a_pack_lacks():
    run = ["6S", "7S", "JS", "QS"]
    assert judge_meld(run, ranks=ITALIAN).good
    assert not judge_meld(run).good
    assert split_into_melds(["8S", "AS", "7S"], ranks=GERMAN) == (("AS", "7S", "8S"),)
    assert judge_meld(["QS", "KS", "AS"], ranks=GERMAN).good
    assert "king to ace to 7" in judge_meld(["KS", "AS", "7S"], ranks=GERMAN).words
    assert rule_on_slap(run, ["run"], ITALIAN).good
    assert not rule_on_slap(run, ["run"]).good


def test_and_so_does_a_meld_in_a_game(players):
    game = start(players, "house-rummy", "italian", wild=2)
    game.do(rummy.TurnUp("KH"), rummy.Lay(("6S", "7S", "JS")), rummy.Discard("3D"))
    assert not game.session.log.steps[-1].verdict.fouls


def test_and_a_centre_pile(players):
    game = start(players, "mongoose", "german")
    game.do(mongoose.Play("AS"), mongoose.Play("7S"))
    assert not game.session.log.steps[-1].verdict.fouls
    game.do(mongoose.SetTable(0, ("9S",), (2,)))
    assert game.state.piles[2] == ("AS", "7S", "8S", "9S")


def test_only_a_value_that_the_pack_has_is_claimed(players):
    game = start(players, "bluff", "german")
    (ask,) = next(one for one in offers_on(game.page()) if one["label"] == "Lay 1")["asks"]
    assert tuple(option["value"] for option in ask["options"]) == GERMAN
    with pytest.raises(Refused, match="that the deck has"):
        game.do(Lay(0, 1, 2))


def test_the_camera_names_no_card_that_the_pack_lacks(players, monkeypatch):
    faces = [face("7S"), face("2C", 10)]
    monkeypatch.setattr(house, "face_reader", lambda *_: lambda *_: faces)
    game = start(players, "rat-slap", "german")
    seen = game.watcher.tracker.see_photo(PICTURE).faces
    assert {(one.guess, one.sure) for one in seen} == {("7S", True), (UNKNOWN, False)}


def test_a_game_saved_without_ranks_keeps_52_cards_until_its_rematch(players):
    spec, deck = players.manager.specs["rat-slap"], teach(players, cards_in("german"))
    saved = {"players": NAMES[:2], "packs": 1, "deck": deck}
    players.manager.start(msgspec.convert(saved, spec.settings))
    assert players.state.stacks == (26, 26)
    players.manager.start(spec.rematch(players.session))
    assert players.state.stacks == (16, 16)


def test_watch_takes_the_pack_from_the_deck(players):
    deck = teach(players, cards_in("german"))
    with pytest.raises(tableside.TablesideError, match="and there are 32"):
        next(tableside.watch("unopened.mp4", "meow", players=NAMES[:5], deck=deck))


def test_a_card_with_no_guess_among_a_spoons_hand_is_unread(players):
    game = start(players, "spoons", "german", seats=4)
    game.see(("~?", -12, 0), ("7S", -4, 0), ("7H", 4, 0), ("7D", 12, 0))
    assert sorted(game.state.now.shown) == ["7D", "7H", "7S", UNKNOWN]


@pytest.mark.parametrize("is_odd", [True, False])
def test_a_game_is_read_afresh_when_a_deck_changes_only_if_it_uses_one(players, is_odd):
    players.start("rat-slap", deck=teach(players, cards_in("german")) if is_odd else "")
    spec, session = players.manager.snapshot.spec, players.session
    before = spec.reads_with(session)
    assert spec.reads_with(session) == before
    teach(players, cards_in("italian"), "Another")
    assert (spec.reads_with(session) != before) == is_odd
