"""The rulings that go beyond one turn: the draw, the bag, the limits, the seats and the end."""

from dataclasses import replace

import pytest

from referee.core.tile_game import Exchange, Pass, Tile
from referee.games.lingo import actions as act
from referee.games.lingo.rules import LINGO
from referee.games.lingo.settings import Settings
from tests.support import across, down, lay

THEMES = tuple(f"theme {n}" for n in range(30))
CAT = lay(across(7, 7, "CAT"))
AT_CAT = act.PlayAt((7, 7), "across")


def game(*actions, players=("Ann", "Bob", "Cy"), **options):
    state = LINGO.start(Settings(players, THEMES, **options))
    for action in actions:
        state = LINGO.apply(state, action).state
    return state


def fouls(state, action):
    return [foul.rule for foul in LINGO.apply(state, action).fouls]


@pytest.mark.parametrize(
    ("drawn", "first"),
    [
        ("0A 1Y 2M", 1),
        ("0A 1* 2M 1B", 2),
        ("0T 1A 2T 0B 2C", 2),
        ("0É 1F 2D", 1),
    ],
)
def test_the_letter_nearest_z_starts_and_ties_and_blanks_draw_again(drawn, first):
    *draws, last = (act.DrawLetter(int(seat), letter) for seat, letter in drawn.split())
    assert game(*draws).draw is not None
    state = game(*draws, last)
    assert (state.mover, state.draw) == (first, None)


def test_racks_are_refilled_while_the_bag_lasts():
    assert (game().stock.bag, game().stock.racks) == (79, (7, 7, 7))
    stock = game(CAT, tiles=23).stock
    assert (stock.bag, stock.racks) == (0, (6, 7, 7))


def test_an_exchange_brings_a_new_theme_and_needs_a_bag():
    state = game(Exchange())
    assert (state.mover, state.stock) == (1, game().stock)
    assert state.themes.of(0) != game().themes.of(0)
    assert fouls(game(tiles=21), Exchange()) != []


@pytest.mark.parametrize(
    ("word", "hinted"),
    [
        ("TRBL", "no vowel"),
        ("NOOO", "three times"),
        ("MIX", "numeral"),
        ("CAT*", "plural"),
        ("GYM", None),
        ("GH*ST", None),
        ("ANT", None),
    ],
)
def test_tiles_alone_raise_a_hint_and_never_a_foul(word, hinted):
    verdict = LINGO.apply(game(), lay(across(7, 7, word)))
    (play,) = verdict.state.turns[0].plays
    assert verdict.fouls == ()
    assert [hinted in hint for hint in play.hints] == ([True] if hinted else [])


@pytest.mark.parametrize(
    ("reading", "rules"),
    [
        ("FAST CAT", []),
        ("GOT A CAT", []),
        ("THE CAT", ["easy-opening"]),
        ("A CAT", ["easy-opening"]),
        ("SEE U CAT", ["one-letter-word"]),
    ],
)
def test_a_typed_reading_can_be_a_foul(reading, rules):
    tiles = lay(across(7, 7, reading.replace(" ", "")))
    assert fouls(game(), replace(tiles, readings=(act.TypedReading(AT_CAT, reading),))) == rules


def test_a_wildcard_reads_differently_across_and_down():
    readings = (
        act.TypedReading(act.PlayAt((7, 8), "down"), "AX"),
        act.TypedReading(act.PlayAt((8, 8), "across"), "SO"),
    )
    state = game(CAT, replace(lay(across(8, 8, "*O")), readings=readings))
    assert {"AX", "SO"} <= {play.reading for play in state.turns[1].plays}


@pytest.mark.parametrize(
    ("options", "allowed"),
    [({}, False), ({"stacking": True}, True), ({"stacking": True, "improv": True}, False)],
)
def test_stacking_is_a_foul_except_on_a_board_with_the_setting_on(options, allowed):
    stack = act.Lay((Tile((7, 7), "B", stacked=True),))
    turn = game(CAT, stack, **options).turns[1]
    assert (turn.plays[0].run.word, turn.score) == ("BAT", 1)
    assert (fouls(game(CAT, **options), stack) == []) == allowed


def test_an_improv_crossword_starts_anywhere_and_must_join_on():
    first = lay(across(-20, -3, "CAT"))
    assert fouls(game(improv=True), first) == []
    assert fouls(game(first, improv=True), lay(down(-22, -1, "AR"))) == []
    assert fouls(game(first, improv=True), lay(across(0, 0, "GO"))) != []


@pytest.mark.parametrize(
    ("confident", "options", "claim", "score"),
    [(True, {}, "proposed", 6), (False, {}, "open", 3), (True, {"judge_scores": False}, "open", 3)],
)
def test_only_a_confident_proposal_scores_unclaimed(confident, options, claim, score):
    proposal = act.Proposal("theme 0", "CAT", "cat", 0.9, fits=True, confident=confident)
    (turn,) = game(replace(CAT, proposals=(proposal,)), **options).turns
    assert (turn.plays[0].claim, turn.score) == (claim, score)


def test_the_three_endings():
    out = lay(across(7, 4, "TROUBLE"))
    assert game(out, tiles=21).ending == "went-out"
    assert game(out, tiles=22).ending is None
    assert game(act.Stop()).ending == "agreed"
    assert game(*[Pass()] * 6).ending == "all-passed"
    assert game(*[Pass()] * 5).ending is None
    assert game(*[Pass()] * 3, Exchange(), *[Pass()] * 5).ending is None


def test_each_tile_left_costs_a_point_and_a_tie_is_shared():
    standing = LINGO.standing(game(CAT, act.Stop(), act.Finish((4, 1, 7))))
    assert (standing.scores, standing.winners) == ((-1, -1, -7), (0, 1))


def test_a_latecomer_is_dealt_in_and_a_leaver_is_skipped():
    state = game(CAT, act.Arrive("Di"), act.Leave(1))
    assert (state.players, state.seated, state.mover) == (("Ann", "Bob", "Cy", "Di"), (0, 2, 3), 2)
    assert (state.stock.bag, state.stock.racks) == (76, (7, 0, 7, 7))
    assert len({state.themes.of(seat) for seat in state.seated} - {None}) == 3


def test_a_player_sees_no_theme_but_their_own():
    state = game()
    for seat in state.seated:
        seen = repr(LINGO.view(state, seat))
        assert [f"'{state.themes.of(s)}'" in seen for s in state.seated] == [
            s == seat for s in state.seated
        ]
