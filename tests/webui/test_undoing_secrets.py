"""Taking back a move that showed a secret leaves a notice on every screen and in the history."""

import pytest

from referee.games.mafia.rules import Settings
from tests.webui.support import command

NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"
ANN, BOB, CY, DI, ED, FLO, GUS = range(7)
DEAL = "mafia", "mafia", "doctor", "detective", "villager", "villager", "villager"
DAWN = "The end of night 1 was taken back, after its result and any finding had been shown."


@pytest.fixture
def mafia(services):
    services.manager.start(Settings(NAMES, roles=DEAL))


def act(client, kind, **fields):
    assert command(client, "Act", kind=kind, fields=fields).status_code == 200


def state(client):
    return client.get("/internal/state").json


def notices(client):
    return [notice["text"] for notice in state(client)["game"]["notices"]]


def test_a_look_that_is_undone_is_told_to_all_and_stays(services, mafia, host, scan):
    detective, villager = scan(DI), scan(ED)
    act(detective, "pick", seat=DI, round=1, target=ANN)
    act(host, "dawn", round=1)
    assert "Ann is mafia." in state(detective)["scene"]["secret"]["lines"]
    while state(host)["game"]["undo"]:
        command(host, "Undo")
    act(host, "dawn", round=1)
    services.manager.resume()

    assert [notices(one) for one in (host, detective, villager, scan())] == [[DAWN]] * 4
    story = [DAWN, "Nobody died in the night."]
    assert [move["text"] for move in state(villager)["scene"]["history"]["items"]] == story[::-1]
    past = f"/internal/games/{services.manager.snapshot.game_id}"
    assert [line["text"] for line in host.get(past).json["lines"]] == story
    assert [turn["text"] for turn in host.get(f"{past}/export.json").json["turns"]] == story
    assert DAWN in host.get(f"{past}/export.csv").text


@pytest.mark.parametrize("tapper", [ANN, DI, ED])
def test_the_notice_is_the_same_whoever_has_tapped(mafia, host, scan, tapper):
    act(scan(tapper), "pick", seat=tapper, round=1, target=BOB)
    act(host, "dawn", round=1)
    command(host, "Undo")
    command(host, "Undo")
    assert notices(host) == [DAWN]


def test_an_ending_that_is_undone_has_shown_every_role(mafia, host):
    command(host, "Finish")
    command(host, "Undo")
    assert notices(host) == ["The end of the game was taken back, after every role had been shown."]


def test_a_removal_that_is_undone_has_shown_that_the_game_would_go_on(mafia, host):
    act(host, "dawn", round=1)
    act(host, "banish", round=1, target=ANN)
    command(host, "Undo")
    act(host, "leave", seat=BOB)
    command(host, "Undo")
    assert notices(host) == [
        "The end of day 1 was taken back, after its result had been shown.",
        "Bob's leaving was taken back, after its result had been shown.",
    ]


@pytest.mark.parametrize(("way", "details"), [("Undo", {}), ("Strike", {"move": 3})])
def test_a_penalty_in_meow_cannot_be_tried_out_in_secret(host, way, details):
    host.post("/internal/start/meow", json={"players": NAMES[:3]})
    act(host, "play", card="5H")
    act(host, "play", card="9C")
    act(host, "penalty", player=BOB)
    command(host, way, **details)
    command(host, "Undo")
    assert notices(host) == ["Bob's penalty was taken back, after it had hinted at a rule."]
