"""The tally, matches, records and the clock."""

import csv
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from scorekeeper.evening.clock import Limit, TurnClock
from tests.support import across, film_of
from tests.webui.conftest import TOKEN
from tests.webui.support import command, play
from webui.app import create_app
from webui.services import open_services

FIXTURES = Path(__file__).parents[1] / "fixtures"


def state(host):
    return host.get("/internal/state").json


def start(host, game, *players, **more):
    answer = host.post(f"/internal/start/{game}", json={"players": players, **more})
    assert answer.status_code == 200, answer.text


def uno(host, players, *winners):
    start(host, "uno", *players)
    return win(host, *winners)


def win(host, *seats):
    return command(host, "Finish", winners=seats).json["evening"]


def rematch(host):
    return host.post("/internal/rematch", json={"key": state(host)["game"]["key"]})


def type_points(host, *points):
    asked = {"key": state(host)["game"]["key"], "points": points}
    return host.post("/internal/match/points", json=asked)


def tally(host):
    return [tuple(one.values()) for one in state(host)["evening"]["tally"]]


def records(host):
    return {record["name"]: record for record in host.get("/internal/records").json}


def rename(host, name, to):
    return host.post("/internal/records/rename", json={"name": name, "to": to})


@contextmanager
def running(home):
    with open_services(home) as services:
        host = create_app(services, TOKEN).test_client()
        host.get(f"/?token={TOKEN}")
        yield host


def backdate(home):
    with closing(sqlite3.connect(home / "games.sqlite")) as db, db:
        db.execute("UPDATE games SET started = '2026-12-29 19:00:00'")
        db.execute("UPDATE entries SET made = '2020-01-01 20:00:00'")


def test_the_tally_follows_wins_undo_and_deletion(host):
    uno(host, ("Ann", "Bob"), 1)
    uno(host, ("bob", "Cy", "Ann"), 0, 1)
    assert tally(host) == [("bob", 2, 2), ("Cy", 1, 1), ("Ann", 0, 2)]
    command(host, "Undo")
    assert tally(host) == [("Bob", 1, 1), ("Ann", 0, 1)]
    host.post("/internal/games/2/delete")
    assert tally(host) == []


def test_another_nights_games_are_in_the_records_but_not_in_the_tally(home):
    with running(home) as host:
        uno(host, ("Annie", "Bob"), 0)
    backdate(home)
    shutil.copy(FIXTURES / "players-format-1.json", home / "players.json")
    with running(home) as host:
        uno(host, ("Ann", "Bob"), 1)
        assert tally(host) == [("Bob", 1, 1), ("Ann", 0, 1)]
        assert records(host)["Ann"]["head_to_head"] == [
            {"name": "Bob", "played": 2, "won": 1, "lost": 1}
        ]


def test_best_of_three_is_won_taken_back_and_played_again(host):
    start(host, "uno", "Ann", "Bob", plays_to={"goal": "wins", "number": 2})
    for winner in (0, 1):
        assert win(host, winner)["match"]["winner"] is None
        rematch(host)
    match = win(host, 1)["match"]
    assert (match["round"], match["totals"], match["winner"]) == (3, [1, 2], 1)
    assert command(host, "Undo").json["evening"]["match"]["winner"] is None
    win(host, 0)
    match = rematch(host).json["evening"]["match"]
    assert (match["round"], match["totals"]) == (1, [0, 0])
    start(host, "uno", "Ann", "Bob")
    assert state(host)["evening"]["match"] is None


def test_uno_to_500_takes_typed_points_and_outlasts_a_restart(home):
    with running(home) as host:
        start(host, "uno", "Ann", "Bob", plays_to={"goal": "points", "number": 500})
        assert type_points(host, 1, 2).status_code == 422  # It is not over.
        assert win(host, 0)["match"]["totals"] == [0, 0]  # Its totals are cards, and no points.
        assert [rematch(host).status_code, type_points(host, 1).status_code] == [422, 422]
    backdate(home)
    shutil.copy(FIXTURES / "match-format-1.json", home / "match.json")
    with running(home) as host:
        assert rematch(host).json["evening"]["match"]["totals"] == [120, 0]
        win(host, 1)
        winners = [type_points(host, 380, n).json["evening"]["match"]["winner"] for n in (500, 501)]
        assert winners == [None, 1]


def test_a_tile_game_brings_its_own_points_and_best_turns(host):
    start(host, "lingo", "Ann", "Bob", plays_to={"goal": "points", "number": 2})
    play(host, "CROSSWO", (7, 1))
    play(host, "RD", (7, 8))
    play(host, "SMITH", (7, 10))
    command(host, "Stop")
    over = command(host, "Finish").json
    match = over["evening"]["match"]
    assert (match["totals"], match["winner"], match["needs_points"]) == ([5, -5], 0, False)
    best = [
        (turn["points"], turn["text"].split()[1]) for turn in records(host)["Ann"]["best_turns"]
    ]
    assert best == [(7, "CROSSWO"), (5, "CROSSWORDSMITH")]


def test_players_are_renamed_merged_and_separated_again(host):
    for players, winner in ((("Ann", "Bob"), 0), (("Annie", "Bob"), 0)):
        uno(host, players, winner)
    refused = [rename(host, *names) for names in (("Ann", "bob"), ("Ann", " "), ("Di", "Ann"))]
    assert [answer.status_code for answer in refused] == [422] * 3
    rename(host, "Annie", "Ann")
    rename(host, "Ann", "Anna")
    assert tally(host) == [("Anna", 2, 2), ("Bob", 0, 2)]
    assert records(host)["Anna"]["other_names"] == ["Ann", "Annie"]
    host.post("/internal/records/separate", json={"name": "Annie"})
    assert [*records(host)] == ["Anna", "Annie", "Bob"]
    assert host.get("/internal/games/2").json["players"] == ["Ann", "Bob"]


def test_exports_keep_names_as_text(host):
    uno(host, ("=1+1", "Zoë"), 1)
    rows = [*csv.reader(host.get("/internal/records.csv").data.decode("utf-8-sig").splitlines())]
    assert [(row[0], row[3]) for row in rows] == [("player", "won"), ("Zoë", "1"), ("'=1+1", "0")]
    exported = host.get("/internal/records.json").json
    assert (exported["format"], exported["players"][1]["name"]) == (1, "=1+1")


@pytest.mark.parametrize("name", ["players", "match", "clock", "camera"])
def test_a_newer_file_is_left_alone(home, name):
    home.mkdir()
    (home / f"{name}.json").write_text(newer := '{"format": 2}')
    with running(home) as host:
        start(host, "uno", "Ann", "Bob", plays_to={"goal": "wins", "number": 2})
        host.post("/internal/clock", json={"limit": {"per": "turn", "seconds": 30}})
        host.post("/internal/camera", json={"source": None})
        assert win(host, 0)["match"]["totals"] == [1, 0]
        assert rename(host, "Ann", "Anna").status_code == (422 if name == "players" else 200)
    assert (home / f"{name}.json").read_text() == newer


@pytest.fixture
def timed(services, home):
    """A clock whose seconds pass only in `wait`, which gives what each player has left."""

    def wait(seconds):
        timed.clock.read()
        for _ in range(seconds):
            timed.now += 1
            timed.clock.read()
        reading = timed.clock.read()
        gone = timed.now - reading.at
        return {s: left - gone * (s == reading.running) for s, left in reading.left.items()}

    timed = SimpleNamespace(now=0, wait=wait)
    timed.clock = TurnClock(home / "clock.json", services.manager, lambda: timed.now)
    return timed


def test_a_chess_clock_stops_for_a_dispute_a_pause_and_sleep(host, timed):
    timed.clock.set(Limit("game", 60))
    timed.wait(7)
    play(host, "CAT")
    assert timed.wait(5) == {0: 53, 1: 55, 2: 60}
    dispute = command(host, "ChallengeFoul", turn=1).json["game"]["dispute"]["key"]
    timed.wait(20)
    command(host, "Withdraw", dispute=dispute)
    timed.clock.pause(True)
    timed.wait(20)
    timed.clock.pause(False)
    timed.wait(1)
    timed.now += 3600
    assert timed.wait(60) == {0: 53, 1: -6, 2: 60}


def test_the_cameras_end_of_turn_presses_a_turn_timer(services, timed):
    timed.clock.set(Limit("turn", 30))
    assert timed.wait(12) == {0: 18}
    watcher = services.manager.snapshot.spec.watcher(services.manager)
    for frame in film_of(across(4, 3, "CAT")):
        watcher.see_frame(frame)
    assert timed.wait(2) == {1: 28}


def test_the_next_game_waits_for_its_first_turn_and_one_without_turns_has_no_clock(host, timed):
    timed.clock.set(Limit("game", 60))
    timed.wait(9)
    start(host, "lingo", "Ann", "Bob")
    assert timed.wait(9) == {0: 60, 1: 60}
    command(host, "PassTurn")
    assert timed.wait(9) == {0: 60, 1: 51}
    start(host, "loonacy", "Ann", "Bob", deck="Starter")
    assert timed.clock.read() is None


def test_a_clock_comes_back_paused_and_a_running_one_changes_no_answer(home):
    with running(home) as host:
        start(host, "lingo", "Ann", "Bob")
    backdate(home)
    shutil.copy(FIXTURES / "clock-format-1.json", home / "clock.json")
    with running(home) as host:
        reading = state(host)["clock"]["reading"]
        assert (reading["left"], reading["paused"]) == ({"0": 800, "1": 859.5}, True)
        host.post("/internal/clock/pause", json={"paused": False})
        first = host.get("/internal/state")
        again = host.get("/internal/state", headers={"If-None-Match": first.headers["ETag"]})
        assert (first.json["clock"]["reading"]["running"], again.status_code) == (0, 304)
        assert float(again.headers["Clock-Time"]) >= float(first.headers["Clock-Time"])
