"""Folders, wildcards and names with spaces and accents, in every command that takes photos."""

import json

import click
import pytest
from click.testing import CliRunner
from PIL import Image

from tableside._cli import main
from tableside._commands.shared import any_path
from tableside._inputs import expanded
from tests.support import across, down, photograph

TURNS = ["turn1.jpg", "Turn2.HEIC", "turn9.JPG", "turn10.jpeg", "turn011.png"]
LITTER = ["._turn1.jpg", ".DS_Store", "Thumbs.db", "Turn2.MOV", "turn1.aae", "turn1-read.jpg"]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Noël chez Zoë [2]"
    (folder / "older").mkdir(parents=True)
    for name in (*TURNS, *LITTER, "older/turn0.jpg"):
        (folder / name).touch()
    return folder


def names(*arguments):
    return [path.name for path in expanded(any_path(str(one)) for one in arguments)]


def commands_with_photos(group=main, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands_with_photos(command, (*words, name))
        for one in command.params:
            if one.nargs == -1 and isinstance(one.type, click.Path):
                yield pytest.param(command, one, id=" ".join((*words, name)))


@pytest.mark.parametrize(("command", "photos"), [*commands_with_photos()])
def test_a_folder_or_a_wildcard_gives_its_photos_in_order(folder, command, photos):
    for pattern in ("", "*", "?urn*.*"):
        given = photos.process_value(click.Context(command), [str(folder / pattern)])
        assert given == tuple(folder / name for name in TURNS)


def test_other_ways_to_name_them(folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    monkeypatch.chdir(folder)
    assert names("~") == names(".") == TURNS
    assert names("~/old*") == names("**/turn0.jpg") == ["turn0.jpg"]
    assert names("turn[19].*") == ["turn1.jpg", "turn9.JPG"]
    assert names("*.MOV") == ["Turn2.MOV"]


def test_files_that_are_named_stay_as_given(folder):
    (folder / "turn[1].jpg").touch()
    given = ["turn10.jpeg", "turn9.JPG", "Thumbs.db", "turn[1].jpg", "x" * 300, "*.bmp"]
    assert names(*(folder / name for name in given)) == given


def test_a_folder_is_scored_as_a_game(tmp_path, monkeypatch):
    folder, cat = tmp_path / "Noël chez Zoë", across(4, 3, "CAT")
    folder.mkdir()
    monkeypatch.setenv("TABLESIDE_HOME", str(folder / "Données à moi"))
    for name, letters in {"turn9.jpg": cat, "turn10.jpg": cat | down(5, 5, "OY")}.items():
        Image.fromarray(photograph(letters)).save(folder / name)
    done = CliRunner().invoke(main, ["score", "--json", "--annotate", str(folder), str(folder)])
    assert [json.loads(line)["plays"] for line in done.stdout.splitlines()] == [["CAT"], ["TOY"]]
    assert names(folder) == ["turn9.jpg", "turn10.jpg"] != sorted(p.name for p in folder.iterdir())


@pytest.mark.parametrize(("name", "cause"), [("", "is a folder"), ("*.jpg", "does not exist")])
def test_one_that_leads_to_no_photo_gets_its_line(tmp_path, name, cause):
    done = CliRunner().invoke(main, ["read", "--json", str(tmp_path / name)])
    assert (done.exit_code, cause in json.loads(done.stdout)["error"]) == (1, True)


def test_on_windows_the_wildcards_are_left_to_us(monkeypatch):
    """Click would expand them in the file system's order, and in a deck's name too."""
    asked = {}
    monkeypatch.setattr(click.Command, "main", lambda *_, **options: asked.update(options))
    main()
    assert asked["windows_expand_args"] is False


class TestAHomeWithSpacesAndAccents:
    @pytest.fixture
    def home(self, tmp_path, monkeypatch):
        home = tmp_path / "Zoë's jeux [2] 100% #1" / "données"
        monkeypatch.setenv("TABLESIDE_HOME", str(home))
        return home

    def test_it_keeps_games_decks_and_themes(self, host, home):
        file = str(home.parent / "à Léa.tableside-deck")
        for words in (("export", "Starter", file), ("import", file, "Crêpes")):
            assert CliRunner().invoke(main, ["deck", *words]).exit_code == 0
        host.post("/internal/theme-lists", query_string={"name": "Thèmes 1.txt"}, data="Cafés")
        choices = {"players": ["Zoë", "Léa"], "deck": "Crêpes"}
        assert host.post("/internal/start/loonacy", json=choices).status_code == 200
        assert host.get("/internal/theme-lists").json == [{"name": "Thèmes 1", "size": 1}]
        assert len(host.get("/internal/games").json["games"]) == 2
        assert {"games.sqlite", "decks", "themes", "album"} <= {p.name for p in home.iterdir()}
