"""Rendered boards, read by the shipped models."""

import json
from copy import copy
from dataclasses import replace

import pytest
from PIL import Image

from scorekeeper.errors import Refused
from scorekeeper.games.crossword.commands import Finish, ShowRack
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.layouts.board.counting import Stop
from scorekeeper.layouts.board.look import BoardLook
from scorekeeper.layouts.board.spec import for_edition
from scorekeeper.words.editions import built_in
from tests.support import SMALL_TABLE, across, down, film_of, photograph, tableside
from vision.render.accented import AccentedStage
from vision.tiles.models import SYMBOLS_KEY, in_language
from vision.tiles.reading import SURE, read_picture

TABLE = replace(SMALL_TABLE, shape=(15, 15), size=(1280, 960))
ACCENTS = {"de": "BÄRÖLÜAOU", "es": "AÑONES", "pl": "ĄĆĘŁŃÓŚŹŻACELNOSZ"}


def picture_of(letters, code):
    values = dict.fromkeys(letters.values(), 1) | built_in()[code].values
    return AccentedStage(TABLE, values).photograph(letters).picture


@pytest.mark.parametrize("code", ACCENTS)
def test_a_language_tells_accented_letters_from_plain_ones(models, code):
    letters = across(7, 3, ACCENTS[code][:9]) | across(8, 3, ACCENTS[code][9:])
    reading = read_picture(picture_of(letters, code), for_edition(models, built_in()[code]))
    assert reading.tiles == letters


def test_a_retrained_net_keeps_its_own_letters_in_an_edition(models):
    retrained, cyrillic = copy(models.letters), "".join(map(chr, range(0x410, 0x42A)))
    retrained.notes = {SYMBOLS_KEY: f"{cyrillic}*."}
    own = in_language(replace(models, letters=retrained), tuple((one, 1) for one in cyrillic))
    reading = read_picture(photograph(across(4, 3, "CAB")), own)
    assert reading.tiles == across(4, 3, cyrillic[2] + cyrillic[:2])


def test_the_commands_keep_accents_only_with_a_language(tmp_path):
    first = across(7, 7, "BÄR")
    for number, letters in enumerate((first, first | down(7, 9, "RÜBE"), first)):
        Image.fromarray(picture_of(letters, "de")).save(tmp_path / f"{number}.png")
    rows = (
        json.loads(tableside("read", tmp_path / "0.png", "--json", *more).stdout)["rows"][7]
        for more in ((), ("--language", "de"))
    )
    assert [row.strip(".") for row in rows] == ["BAR", "BÄR"]
    done = tableside("score", tmp_path, "--game", "crossword", "--language", "de", "--json")
    assert [json.loads(line)["points"] for line in done.stdout.splitlines()] == [20, 17, -17]


def test_a_filmed_game_scores_itself(players):
    players.begin().watch(film_of(across(7, 7, "FARM"), down(8, 8, "CE"), setting=TABLE))
    assert (players.story, players.totals) == (["Ann played FARM", "Bob played ACE"], (18, 8))


def test_a_letter_with_none_left_loses_a_close_call(models):
    reading = read_picture(photograph(across(4, 3, "CAT")), models)
    reading.odds[4, 3] = [{"Z": 0.6, "N": 0.4}.get(symbol, 0) for symbol in reading.alphabet]
    assert BoardLook(reading).tile_among((4, 3), {"Z": 1, "N": 1})[0] == "Z"
    letter, chance = BoardLook(reading).tile_among((4, 3), {"Z": 0, "N": 1})
    assert (letter, chance > SURE) == ("N", True)


def test_a_plain_second_z_is_a_doubt_and_no_foul_and_holds_back_the_winner(players):
    players.begin().watcher.see_photo(picture_of(across(7, 7, "JAZZ"), "en"))
    (unsure,) = (tile for tile in players.state.turns[0].tiles if not tile.sure)
    assert unsure.letter == "Z"
    assert players.moves[0]["rows"][-1]["text"].startswith("Check the reading.")
    players.do(Stop(), ShowRack(0, "A"), ShowRack(1, "E"))
    with pytest.raises(Refused, match="could change the result"):
        players.do(Finish())
    players.do(Correct(unsure.square, "*"), Finish())
    assert players.totals == (37, -1)


def test_a_board_of_another_size_is_refused(players):
    with pytest.raises(Refused, match="9 by 9 and this game's is 15 by 15"):
        players.begin().watcher.see_photo(photograph(across(4, 3, "CAT")))
