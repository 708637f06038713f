"""The user's editions and word lists."""

import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from scorekeeper.errors import Refused
from scorekeeper.library import Library
from scorekeeper.session import game_files
from scorekeeper.words.editions import built_in
from scorekeeper.words.list_file import words_in
from tests.support import open_manager
from tests.webui.support import play

FIXTURES = Path(__file__).parents[1] / "fixtures" / "crossword-format-1"
MINE = msgspec.to_builtins(built_in()["en"]) | {"name": "<Mine>"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "aal\nbär\nfuß\n",
        "Our club's words, 2nd edition\r\n\r\nAAL\r\nBÄR\r\nFUSS\r\nO'CLOCK\r\n",
        "AAL\tein Fisch [n -E]\nBÄR+ ein Tier\nFUSS am Bein",
        '1,"aal",3\n2,"bär",10\n3,"fuss",7',
        "aal, bär, fuss",
    ],
)
def test_a_list_as_its_publisher_or_notepad_saves_it(text, encoding):
    assert words_in(text.encode(encoding)) == ["AAL", "BÄR", "FUSS"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no words"),
        (b"cat/S\ndog/S\nrun/SG\nsit/SG\n", "Line 1 does not start with a word"),
        ("łąka\nżółw\nbłąd\nciało\nkot\n".encode("cp1250"), "UTF-8"),
        (bytes(range(256)) * 9, "text"),
    ],
)
def test_what_is_no_list_is_refused(data, reason):
    with pytest.raises(Refused, match=reason):
        words_in(data)


def test_a_list_keeps_only_the_accents_that_the_tiles_have(home):
    lists = Library(home).word_lists
    assert lists.add("C:\\lists\\Mots.txt", "été\ncœur\nañejó".encode()) == ("Mots", 3)
    french, spanish = (lists.open("mots", tuple(built_in()[c].values)) for c in ("fr", "es"))
    assert [french.has(word) for word in ("ETE", "COEUR", "ANEJO", "ET")] == [True] * 3 + [False]
    assert (spanish.has("AÑEJO"), spanish.has("ANEJO")) == (True, False)
    lists.delete("Mots")
    assert lists.open("Mots", ()) is None


def test_a_game_is_played_in_an_edited_edition_and_outlasts_it(host):
    edition = MINE | {"letters": [["ij", 9, 7], ["s", 30, 2]], "board": ["..t..", *["..Q.."] * 4]}
    assert host.post("/internal/editions", json=edition).json == {"name": "<Mine>"}
    host.post("/internal/start/crossword", json={"players": ["A", "B"], "edition": "<mine>"})
    host.post("/internal/editions/delete", json={"name": "<Mine>"})
    play(host, "IJS", (2, 2))
    assert host.get("/internal/state").json["game"]["players"][0]["total"] == 36
    assert [one["key"] for one in host.get("/internal/editions").json] == [*built_in()]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name": "german"}, "built in"),
        ({"letters": [["A", 50, 1], ["a", 1, 1]]}, "twice"),
        ({"letters": [["4", 50, 1]]}, "one letter or two"),
        ({"letters": [["A", 50, -1]]}, "worth 0 to"),
        ({"blanks": 999}, "A set has between"),
        ({"board": []}, "odd side"),
        ({"board": ["......"] * 6}, "odd side"),
        ({"board": ["..x.."] * 5}, "one of"),
    ],
)
def test_an_edition_that_cannot_be_played_is_refused(host, change, reason):
    assert reason in host.post("/internal/editions", json=MINE | change).json["error"]


def test_what_was_saved_in_format_1_opens(home):
    library = Library(shutil.copytree(FIXTURES, home))
    assert library.editions.open("Ours").values == {"A": 1, "CH": 5}
    assert library.word_lists.open("Club", ("Ä",)).has("BÄR")
    with closing(open_manager(home)) as manager, (home / "game.tableside-game").open("rb") as file:
        saved = manager.saved(
            game_files.bring_in(manager, library.album, file, "it", lambda _: None)
        )
    assert {step.move.action.__class__.__name__ for step in saved.session.log.steps} >= {
        *("Placement", "Adjust", "Forfeit", "ShowRack", "Finish")
    }
    assert saved.session.standing.scores == (19, -10)


def test_a_newer_format_is_left_alone(home):
    library = Library(shutil.copytree(FIXTURES, home))
    (path,) = (home / "words").iterdir()
    path.write_text(newer := '{"format": 2, "name": "Club"}')
    with pytest.raises(Refused, match="newer"):
        library.word_lists.add("Club.txt", b"cat")
    assert (library.word_lists.names()[1:], path.read_text()) == ([], newer)
