import csv
import io

import pytest

from tests.support import across, photograph
from tests.webui.support import command, play
from vision.capture.photos import as_jpeg


def start(host, *players):
    body = {"players": players, "theme_points": 0}
    return host.post("/internal/start/lingo", json=body).json["game"]["id"]


def listed(host, skip=0):
    return host.get(f"/internal/games?skip={skip}").json


@pytest.fixture
def finished(host):
    game = start(host, "Zoë", "李")
    play(host, "CAT")
    command(host, "Arrive", name="Di")
    play(host, "S", (7, 10))
    command(host, "Stop")
    command(host, "Finish")
    return game


def test_the_json_export_holds_the_whole_game(host, finished):
    game = host.get(f"/internal/games/{finished}/export.json").json
    assert (game["players"], game["scores"]) == (["Zoë", "李", "Di"], [-4, -6, -7])
    assert game["winners"] == ["Zoë"]
    assert [(turn["player"], turn["text"], turn["points"]) for turn in game["turns"][:3]] == [
        ("Zoë", "played CAT", 3),
        ("Di", "joined the game", None),
        ("李", "played CATS", 1),
    ]
    assert game["turns"][2]["added"] == [{"row": 7, "col": 10, "letter": "S"}]


def rows_of(host, game):
    exported = host.get(f"/internal/games/{game}/export.csv").data
    return list(csv.reader(io.StringIO(exported.decode("utf-8-sig"), newline="")))


def test_the_csv_export_is_square_and_its_negative_totals_stay_numbers(host, finished):
    header, *rows = rows_of(host, finished)
    assert header[-3:] == ["Zoë", "李", "Di"]
    assert {len(row) for row in rows} == {len(header)}
    assert rows[-1][-3:] == ["-4", "-6", "-7"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_name_that_is_a_formula_stays_text_in_a_spreadsheet(host, name):
    game = start(host, name)
    play(host, "CAT")
    header, row = rows_of(host, game)
    assert header[-1] == row[2] == f"'{name}"
    assert host.get(f"/internal/games/{game}/export.json").json["players"] == [name]


def test_an_earlier_game_replays_with_its_photos_and_can_be_carried_on(host):
    game = start(host, "Ann", "Bob")
    host.post("/internal/photo", data=as_jpeg(photograph(across(4, 3, "CAT"))))
    start(host, "Di")
    (line,) = host.get(f"/internal/games/{game}").json["lines"]
    photo = host.get(f"/internal/games/{game}/evidence/{line['exhibit']['evidence']}")
    assert (line["text"], photo.mimetype) == ("played CAT", "image/jpeg")
    reopened = host.post(f"/internal/games/{game}/open").json["game"]
    assert [player["total"] for player in reopened["players"]] == [3, 0]


def test_deleting_a_game_takes_its_words_off_the_disk_and_leaves_the_others(host, home, finished):
    doomed = start(host, "Forgotten")
    play(host, "CAT")
    assert host.post(f"/internal/games/{doomed}/delete").json["game"] is None
    assert host.get(f"/internal/games/{doomed}").status_code == 422
    assert listed(host)["games"][0]["id"] == finished
    assert not any(b"Forgotten" in path.read_bytes() for path in home.glob("games.sqlite*"))


def test_a_damaged_game_is_listed_as_such_beside_the_others(services, host, finished):
    start(host, "Di")
    with services.manager._store._file._db as db:
        db.execute("UPDATE games SET settings = '{' WHERE id = ?", (finished,))
    assert ["problem" in game for game in listed(host)["games"]] == [False, True, False]


def test_many_games_are_listed_a_page_at_a_time(host):
    ids = [start(host, "Di") for _ in range(21)]
    first, rest = listed(host), listed(host, 20)
    assert (first["more"], rest["more"]) == (True, False)
    assert [game["id"] for game in first["games"] + rest["games"]] == [*reversed(ids), 1]
