"""Phones that give their names before there is a game."""

import pytest

from scorekeeper.session.guests import MOST_NAMES, Guests


@pytest.fixture(autouse=True)
def no_game(host):
    host.post("/internal/games/1/delete")


def give(phone, name):
    return phone.post("/internal/name", json={"name": name})


def you(phone):
    return phone.get("/internal/state").json["you"]


def test_a_name_seats_its_phone_in_game_after_game(host, scan, home):
    zoe, bob = scan(), scan()
    give(zoe, "  Zoë  Ann ")
    assert give(bob, "Bob").json["lobby"] == ["Zoë Ann", "Bob"]
    host.post("/internal/start/uno", json={"players": ["BOB", "Cy", "Zoë Ann"]})
    assert [you(phone)["seat"] for phone in (zoe, bob)] == [2, 0]
    host.post("/internal/start/lingo", json={"players": ["Cy", "Bob"]})
    assert [(you(p)["seat"], you(p)["name"]) for p in (zoe, bob)] == [(None, "Zoë Ann"), (1, "Bob")]
    assert Guests(home / "invitation.json").lobby == ["Zoë Ann", "Bob"]


def test_a_name_is_one_phones_until_the_host_frees_it(host, scan):
    first, second = scan(), scan()
    give(first, "Bob")
    assert [give(second, name).status_code for name in ("bob", " ", "x" * 31)] == [422] * 3
    host.post("/internal/dismiss", json={"name": "Bob"})
    assert (give(second, "bob").json["lobby"], you(first)["name"]) == (["bob"], None)


def test_the_lobby_fills_up_but_a_name_can_still_be_changed(scan):
    phones = [scan() for _ in range(MOST_NAMES + 1)]
    statuses = [give(phone, f"Guest {n}").status_code for n, phone in enumerate(phones)]
    assert statuses == [200] * MOST_NAMES + [422]
    assert give(phones[0], "Ann").json["lobby"][:2] == ["Ann", "Guest 1"]


def test_a_new_name_is_no_way_out_of_a_seat_with_secrets(host, scan):
    give(phone := scan(), "Ann")
    host.post("/internal/start/meow", json={"players": ["Ann", "Bob", "Cy"]})
    assert "only the host" in give(phone, "Bob").json["error"]
    host.post("/internal/demo/lingo")
    assert give(phone, "Bob").status_code == 422
    assert you(phone)["name"] == "Ann"
