import json
import shutil
import subprocess

import pytest

from scorekeeper.themes.download import DEBERTA_LAYERS, DEBERTA_WORDS, NET, TOKENIZER
from tests.support import COMMAND, FIXTURES


def theme(data, *options):
    command = [*COMMAND, "theme", "-", *map(str, options)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()


def test_the_first_use_downloads_and_says_so_apart_from_the_answers(hub):
    status, lines, notes = theme(b"Halloween\tGH*ST\nHalloween\tINVOICE\n", "--json")
    ghost, invoice = map(json.loads, lines)
    assert (status, ghost["related"], ghost["reading"]) == (0, True, "GHOST")
    assert invoice["related"] is False
    assert invoice["chance"] < 0.5 < ghost["chance"]
    assert "Downloading the theme judge (116 MB)" in notes


def test_without_the_model_it_says_why(hub):
    hub.shutdown()
    hub.server_close()
    status, lines, notes = theme(b"Halloween\tGHOST\n", "--json")
    assert (status, lines) == (1, [])
    assert "cannot be reached" in notes


def test_a_folder_may_be_laid_out_as_on_the_hub(hub, model, tmp_path):
    for part in (DEBERTA_WORDS, DEBERTA_LAYERS):
        shutil.copy(part.path_in(model), tmp_path)
    for part in (TOKENIZER, NET):
        (tmp_path / part.on_hub).parent.mkdir(exist_ok=True)
        shutil.copy(part.path_in(model), tmp_path / part.on_hub)
    status, (line,), _ = theme(b"Fairy tales\tDRAGIN", "--model", tmp_path)
    assert line.startswith("DRAGIN, read as DRAGON, ")
    assert (status, hub.asked) == (0, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_saved_on_windows_are_read(model, encoding):
    _, (line,), _ = theme("Cafés\tcoffee\r\n\r\n".encode(encoding), "--model", model, "--json")
    assert json.loads(line).items() >= {"theme": "Cafés", "related": True}.items()


def test_a_script_that_neither_judge_nor_terminal_knows_still_gets_a_line(model, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    status, lines, _ = theme("猫\tCAT".encode(), "--model", model)
    assert (status, lines) == (0, ["The judge cannot tell whether CAT fits 猫"])


def test_a_bad_line_gets_its_error_and_the_others_go_on(model):
    data = b"Pets DOG\nCaf\xe9s\tTEA\nPets\t\nPets\tDOG\n"
    status, lines, _ = theme(data, "--model", model, "--json")
    records = [json.loads(line) for line in lines]
    assert (status, [record["related"] for record in records]) == (1, [None, None, None, True])
    assert "UTF-8" in records[1]["error"]

    status, lines, notes = theme(data, "--model", model)
    assert (status, len(lines)) == (1, 1)
    assert "Line 1 is not a theme, a tab and a play." in notes


def test_it_says_why_and_follows_the_tables_rulings(model, home):
    home.mkdir()
    shutil.copy(FIXTURES / "theme-rulings-format-1.json", home / "theme-rulings.json")
    _, lines, _ = theme(b"Fruit\tPEACH\nFruit\tTOMATO\npets\tTiger\n", "--model", model)
    assert lines[0].startswith("PEACH fits Fruit (")
    assert [line.partition(": ")[2] for line in lines] == [
        "a kind of fruit",
        "the table voted it down before",
        "the table upheld it before",
    ]
