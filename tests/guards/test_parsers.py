"""Seeded properties of the parsers. Game files have theirs in test_game_files.py."""

import csv
import io
from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from referee.core.board import Board
from scorekeeper import typing_in
from scorekeeper.decks.deck_file import BadDeckFile, packed, unpacked
from scorekeeper.errors import Refused
from scorekeeper.themes.list_file import LONGEST_THEME, distinct, themes_in, tidy
from tests.decks.tables import small_deck
from tests.guards.support import mangled, members_of, rezipped, scratched, seeded

DECK = packed(small_deck())
PUNCTUATION = [
    *',;\t"\r\n#= \0\x1a\x85\u2028\ufeff\u0301',
    "sep=",
    "```",
    "Theme",
    "Total",
    "é",
    "1",
]

boards = st.integers(1, 21).flatmap(
    lambda width: st.lists(st.text("..*AÉЖ", min_size=width, max_size=width), min_size=1)
)
themes = st.from_regex(
    r"[A-Zé][a-zé0-9]{1,8}(([,;:]| &)? [a-z]{1,5}| \"[a-z]{1,4}\"){0,2}", fullmatch=True
)


@seeded(40)
@given(boards)
def test_a_board_comes_back_from_its_rows(rows):
    assert Board.from_rows(*rows).rows == tuple(rows)


@seeded(200)
@given(st.text(st.characters(categories=["L", "M"]) | st.sampled_from("az *-'.1ßİǆŉ"), max_size=5))
def test_typed_text_is_refused_or_gives_tiles_that_can_be_typed_again(text):
    try:
        tiles = typing_in.letters(text)
    except Refused:
        return
    assert all(tile.isalpha() or tile == "*" for tile in tiles)
    assert [typing_in.letter(tile) for tile in tiles] == [*tiles]


@seeded(200)
@given(
    st.lists(st.sampled_from(PUNCTUATION) | st.text(max_size=3), max_size=25).map("".join),
    st.sampled_from(["utf-8", "utf-16", "utf-16-le", "cp1252"]),
    st.booleans(),
)
def test_any_file_gives_tidy_themes_or_a_refusal(text, encoding, is_table):
    with suppress(Refused):
        found = themes_in(text.encode(encoding, "replace"), is_table)
        assert found == distinct(found) != []
        assert all(theme == tidy(theme) and 0 < len(theme) <= LONGEST_THEME for theme in found)
        assert not any(ord(c) < 32 or 127 <= ord(c) < 160 for theme in found for c in theme)


@seeded(60)
@given(
    st.lists(themes, min_size=1, max_size=5, unique_by=str.casefold),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
    st.permutations(["Theme", "By", "Votes"]),
    st.integers(0, 2),
)
def test_a_sheet_gives_its_themes_however_it_is_saved(listed, encoding, between, heads, spare):
    columns = [head for head in heads if head not in ("By", "Votes")[:spare]]
    sheet = csv.DictWriter(text := io.StringIO(), columns, extrasaction="ignore", delimiter=between)
    sheet.writeheader()
    sheet.writerows({"Theme": theme, "By": "Zoë", "Votes": 2} for theme in listed)
    assert themes_in(text.getvalue().encode(encoding), is_table=True) == listed


def test_a_scratched_deck_file_is_refused_or_unharmed():
    rng, refused, deck = Random(0), 0, small_deck()
    for _ in range(500):
        try:
            assert unpacked(scratched(DECK, rng), "file") == deck
        except BadDeckFile:
            refused += 1
    assert refused > 250


def test_a_mangled_deck_is_refused_or_can_be_used_and_saved():
    rng, text, opened = Random(0), members_of(DECK)["deck.json"], 0
    for _ in range(300):
        with suppress(BadDeckFile):
            deck = unpacked(rezipped(DECK, {"deck.json": mangled(text, rng)}), "file")
            opened += 1
            assert str(deck.progress)
            assert all(deck.picture(id) for card in deck.cards for id in card)
            assert unpacked(packed(deck), "again") == deck
    assert 30 < opened < 270
