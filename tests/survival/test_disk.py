"""The real program, when the system itself refuses its writes."""

import os
import signal

import pytest

from tests.support import across, photograph
from vision.capture.photos import as_jpeg

resource = pytest.importorskip("resource")

UNSAVED = "The game goes on, but is not being saved."


def limit_files(program, size):
    """No file may be written past this size, whoever the user is."""
    resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def allow_writing(home, allowed):
    for path in (home, *home.rglob("*")):
        path.chmod(0o700 if allowed else 0o500)


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize("room_left", [0, 17_000], ids=["none", "for half a write"])
def test_on_a_full_disk_games_go_on_and_are_saved_later(start, eventually, room_left):
    program = start()
    program.start_game()
    program.play(7, "CAT")
    limit_files(program, room_left)
    program.play(8, "OW")
    program.start_game()
    program.ask("photo", as_jpeg(photograph(across(4, 3, "DOG"))))
    assert program.words == ["DOG"]
    assert UNSAVED in program.troubles
    assert "free some" in program.troubles
    evidence = f"evidence/{program.ask('state')['scene']['history']['items'][0]['photo']}"
    picture = program.ask(evidence)
    assert len(program.ask("games/1/export.json")["turns"]) == 2

    limit_files(program, resource.RLIM_INFINITY)
    eventually(lambda: not program.troubles)
    program.kill()
    program = start()
    assert (program.words, program.ask(evidence), program.troubles) == (["DOG"], picture, "")
    assert len(program.ask("games/1/export.json")["turns"]) == 2


def test_on_a_read_only_disk_the_last_game_goes_on_and_is_saved_later(start, home, eventually):
    program = start()
    program.start_game()
    program.play(7, "CAT")
    program.kill()
    allow_writing(home, False)
    before = files_in(home)

    program = start()
    assert "read-only" in program.troubles  # before anyone has moved
    program.play(8, "OW")
    assert "cannot be written" in program.ask("decks", {"name": "Ours"}, status=422)["error"]
    assert "read-only" in program.ask("games/1/delete", b"{}", status=422)["error"]
    assert (program.words, files_in(home)) == (["CAT", "OW"], before)

    allow_writing(home, True)
    eventually(lambda: not program.troubles)
    program.kill()
    assert start().words == ["CAT", "OW"]


def test_a_first_start_with_nowhere_to_write_plays_cards_all_the_same(start, home, eventually):
    home.mkdir(0o500)
    program = start()
    state = program.ask("start/peace", {"players": ["Ann", "Bob"], "deck": "Starter"})
    assert UNSAVED in state["troubles"][0]["text"]
    assert not list(home.iterdir())

    allow_writing(home, True)
    eventually(lambda: not program.troubles and list(home.glob("album/*.jpg")))
    program.kill()
    assert start().ask("state")["game"]["name"] == "peace"


def test_games_that_were_out_of_reach_are_not_overwritten_by_new_ones(start, home, eventually):
    program = start()
    program.start_game()
    program.play(7, "OLD")
    program.kill()
    (home / "games.sqlite").chmod(0)

    program = start()
    program.start_game()
    program.play(7, "NEW")
    allow_writing(home, True)
    eventually(lambda: not program.troubles)
    program.kill()
    program = start()
    assert program.words == ["NEW"]
    (other,) = {game["id"] for game in program.ask("games")["games"]} - {1}
    program.ask(f"games/{other}/open", b"{}")
    assert program.words == ["OLD"]


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_request_to_stop_waits_until_the_game_is_saved(start, stop):
    program = stopped_while_unsaved(start, signal.Signals[stop])
    assert program.words == ["CAT"]
    limit_files(program, resource.RLIM_INFINITY)
    program.process.join()
    assert program.process.exitcode == 0
    assert start().words == ["CAT"]


def test_a_second_request_to_stop_is_obeyed_at_once(start):
    program = stopped_while_unsaved(start, signal.SIGTERM)
    program.process.terminate()
    program.process.join()
    assert start().words == []


def stopped_while_unsaved(start, stop):
    program = start()
    program.start_game()
    limit_files(program, 0)
    program.play(7, "CAT")
    assert any(UNSAVED in line for line in iter(program.next_complaint, ""))
    os.kill(program.process.pid, stop)
    assert any("Ctrl+C again" in line for line in iter(program.next_complaint, ""))
    return program


def test_a_second_copy_points_to_the_first_and_disturbs_nothing(start):
    first = start()
    first.start_game()
    first.play(7, "CAT")
    second = start()
    second.process.join()
    assert (second.address, second.process.exitcode) == (None, 1)
    assert f"already running: use {first.address}" in second.next_complaint()
    first.play(8, "OW")
    assert (first.words, first.troubles) == (["CAT", "OW"], "")
