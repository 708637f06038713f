import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scorekeeper.session.guests import FORMAT_VERSION, Guests
from tests.support import theme_in, turns_in
from tests.webui.support import command, play

FIRST_PLAY = {"square": [7, 7], "direction": "across"}


def state(client):
    return client.get("/internal/state").json


def sit(phone, seat, route="sit"):
    return phone.post(f"/internal/{route}", json={"key": state(phone)["game"]["key"], "seat": seat})


def test_a_guest_is_told_no_other_theme_no_camera_address_and_no_token(host, scan, invitation):
    ann, bob = scan(0), scan(1)
    assert [theme_in(state(phone)) for phone in (ann, bob)] == ["theme 0", "theme 1"]
    told = bob.get("/internal/state").text
    assert not any(secret in told for secret in ("theme 0", "theme 2", "source", "invite="))
    assert theme_in(state(host)) == ""
    sit(host, 0, "free")
    assert theme_in(state(host)) == "theme 0"


@pytest.mark.parametrize(
    ("name", "details"),
    [
        ("PassTurn", {}),
        ("Done", {}),
        ("TypeWord", {"square": [7, 10], "direction": "across", "text": "S"}),
        ("MarkPlay", {"turn": 1, "play": FIRST_PLAY, "fits": True}),
        ("ReadAs", {"turn": 1, "play": FIRST_PLAY, "text": "C AT"}),
        ("NewTheme", {"seat": 1}),
        ("Leave", {"seat": 1}),
        ("Recount", {"seat": 1, "by": -1}),
        ("Recount", {"by": -1}),
        ("Vote", {"dispute": "", "seat": 1, "yes": True}),
        ("ChallengeWord", {"turn": 1, "play": FIRST_PLAY, "by": 1}),
        ("Pace", {"countdown": 3, "waits_for_done": []}),
        ("Give", {"seat": 2}),
        ("Remove", {"turn": 1}),
        ("Arrive", {"name": "Di"}),
        ("Stop", {}),
        ("Undo", {}),
    ],
)
def test_a_seat_acts_only_as_itself(host, scan, name, details):
    play(host, "CAT")
    before = state(host)["game"]["revision"]
    assert command(scan(2), name, **details).status_code == 403
    assert state(host)["game"]["revision"] == before


def test_any_seat_may_correct_but_an_onlooker_may_not(host, scan):
    play(host, "CAT")
    assert command(scan(), "Correct", square=[7, 7], symbol="H").status_code == 403
    assert command(scan(2), "Correct", square=[7, 7], symbol="B").status_code == 200
    assert turns_in(state(host))[0]["rows"][0]["word"] == "BAT"


def test_a_seat_is_one_phones_until_it_or_the_host_frees_it(host, scan, invitation):
    ann, other = scan(0), scan()
    assert "Another phone is Ann already" in sit(other, 0).json["error"]
    assert sit(other, 0, "free").status_code == 403
    ann.get(f"/?{invitation.query}")
    assert state(ann)["you"]["seat"] == 0
    sit(host, 0, "free")
    assert sit(other, 0).json["you"]["seat"] == 0
    assert state(ann)["you"]["seat"] is None


def test_a_phone_follows_its_players_name_into_the_next_game(host, scan):
    bob = scan(1)
    host.post("/internal/start/lingo", json={"players": ["BOB", "Di"]})
    assert state(bob)["you"]["seat"] == 0


def test_two_screens_acting_at_once_count_once(host, scan):
    tap = {"revision": state(host)["game"]["revision"], "command": {"do": "PassTurn"}}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda c: c.post("/internal/command", json=tap), [host, scan(0)]))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert len(turns_in(state(host))) == 1


def test_votes_cast_at_once_all_count(host, scan):
    phones = {seat: scan(seat) for seat in (1, 2)}
    play(host, "CAT")
    game = command(host, "ChallengeWord", turn=1, play=FIRST_PLAY).json["game"]
    for seat, phone in phones.items():
        vote = {"do": "Vote", "dispute": game["dispute"]["key"], "seat": seat, "yes": False}
        phone.post("/internal/command", json={"revision": game["revision"], "command": vote})
    assert state(host)["game"]["rulings"][0]["no"] == [1, 2]


def test_only_this_computers_own_addresses_can_be_opened(host):
    assert host.post("/internal/invite", json={"address": "127.0.0.2"}).status_code == 422


def test_with_no_network_the_host_is_told(services, host):
    services.lan.addresses = list
    assert "no local network" in host.post("/internal/invite", json={}).json["error"]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_an_invitation_saved_in_each_format_outlasts_a_restart(services, tmp_path, version):
    fixture = Path(__file__).parent.parent / "fixtures" / f"invitation-format-{version}.json"
    guests = Guests(shutil.copyfile(fixture, tmp_path / "invitation.json"))
    assert guests.invitation.token == json.loads(fixture.read_bytes())["token"]
    assert guests.seat_of("a-phone", services.manager.snapshot.session.standing) == 1
