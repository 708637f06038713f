import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.themes.interpreter import LONGEST_PLAY
from scorekeeper.themes.judge import UNDECIDED
from scorekeeper.themes.lists import built_in
from scorekeeper.themes.shipped import TABLE
from scorekeeper.themes.table import WordTable, plain


def opinion(judge, theme, play):
    (only,) = judge.opinions(theme, [play])
    return only


def test_each_play_of_a_turn_is_judged_by_itself(judge):
    plays = ["VIOLIN", "GRAVEL", "CHORUS", "ONION"]
    together = judge.opinions("Music", plays)
    assert [o.related for o in together] == [True, False, True, False]
    alone = [opinion(judge, "Music", play).chance for play in plays]
    assert [o.chance for o in together] == pytest.approx(alone, abs=0.001)
    assert together[0].confident


@pytest.mark.parametrize(
    ("theme", "play", "fits", "reason"),
    [
        ("Hot things", "COLD", False, "the opposite"),
        ("Fruit", "CARROT", False, "not a kind of fruit"),
        ("Red things", "BLUE", False, "only associated"),
        ("Pirates", "INVOICE", False, "no link found"),
        ("Fear", "GRIM", True, "loosely linked"),
        ("Ego", "BOAST", True, "loosely linked"),
        ("Halloween", "GHOST", True, "close in meaning"),
        ("Fruit", "APRICOT", True, "a kind of fruit"),
        ("Cities", "LISBON", True, "a named city"),
        ("Birds", "CANARD", True, "French for DUCK, a kind of bird"),
    ],
)
def test_it_tells_fit_from_association_and_says_why(judge, theme, play, fits, reason):
    found = opinion(judge, theme, play)
    assert (found.related, found.reason) == (fits, reason)
    assert fits or not found.confident


@pytest.mark.parametrize("play", ["MESSI", "PIKACHU", "NUTELLA", "CABALLO", "FROMAGE"])
def test_a_name_or_a_foreign_word_is_not_corrected(judge, play):
    assert opinion(judge, "Weather", play).reading == play


@pytest.mark.parametrize(
    ("theme", "play", "reading"),
    [
        ("Halloween", "GH*ST", "GHOST"),
        ("Farm animals", "*OAT", "GOAT"),
        ("Sailing", "*OAT", "BOAT"),
        ("Clothes", "*OAT", "COAT"),
        ("Animals", "FASTCHEETAH", "FAST CHEETAH"),
        ("Animals", "FASTCH*ETAH", "FAST CHEETAH"),
        ("Desserts", "MYBIGAPPLEPIE", "MY BIG APPLE PIE"),
        ("Fairy tales", "DRAGIN", "DRAGON"),
        ("Fantasy", "BIGDRAGIN", "BIG DRAGON"),
        ("Animals", "ELEPHUNT", "ELEPHANT"),
        ("Education", "SKOOL", "SCHOOL"),
        ("Telephones", "FONE", "PHONE"),
        ("Desserts", "ice cream", "ICE CREAM"),
        ("Drinks", "GINFINITY", "GIN + INFINITY"),
        ("Cats", "PURRFECT", "PURR + PERFECT"),
        ("Sharks", "SHARKZILLA", "SHARK + -ZILLA"),
        ("Coffee", "CAFÉ", "CAFE"),
    ],
)
def test_a_play_is_read_as_its_player_meant_it(judge, theme, play, reading):
    found = opinion(judge, theme, play)
    assert (found.reading, found.related) == (reading, True)


@pytest.mark.parametrize("play", ["GH*ST", "FASTCHEETAH", "DRAGIN"])
def test_a_clever_reading_does_not_fit_just_any_theme(judge, play):
    assert not opinion(judge, "Banking", play).related


def test_it_knows_every_word_of_the_built_in_themes():
    known = {word.decode() for word in WordTable.load(TABLE).words}
    assert set(re.findall("[a-z]+", plain(" ".join(built_in())))) - known == set()


@pytest.mark.parametrize(("play", "rude"), [("SH*T", "SHIT"), ("B*TCH", "BITCH")])
def test_a_wildcard_is_not_read_as_a_swear_word(judge, play, rude):
    assert opinion(judge, "Insults and swearing", play).reading != rude


def test_a_real_word_is_neither_corrected_nor_split(judge):
    assert [o.reading for o in judge.opinions("Pets", ["CARPET", "DIG"])] == ["CARPET", "DIG"]


@pytest.mark.parametrize("play", ["***", "*A*", "*****", "QZXV", "EIOAUT"])
def test_wildcards_and_nonsense_seldom_score_by_themselves(judge, play):
    themes = built_in()[::8]
    assert sum(opinion(judge, theme, play).confident for theme in themes) <= len(themes) // 20


@pytest.mark.parametrize(
    ("theme", "play"),
    [
        ("Животные", "CAT"),
        ("Pets", "猫"),
        ("", "CAT"),
        ("Pets", "!"),
        ("Pets", "DOG" * LONGEST_PLAY),
    ],
)
def test_what_it_cannot_read_is_left_to_the_players(judge, theme, play):
    found = opinion(judge, theme, play)
    assert (found.reading, found.chance, found.related) == (play, UNDECIDED, False)


@settings(deadline=None, max_examples=150)
@given(st.text() | st.just("Pets"), st.text() | st.text("AEGHSTXY* 7", max_size=LONGEST_PLAY))
def test_any_text_gets_an_opinion(judge, theme, play):
    assert 0 < opinion(judge, theme, play).chance < 1
