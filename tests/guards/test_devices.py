"""Every route, as the camera, the remote, a television, and a stranger while they are awaited."""

import pytest

from tests.guards.support import statuses, walk
from tests.guards.test_uninvited import kept
from tests.webui.conftest import TOKEN, client_of
from tests.webui.support import command, play
from webui.app import create_app

GAME = {"", "state", "evidence/1", "album/1", "games.css"}
PAIRING = {"/pair", "pair"}
SETTING_UP = {
    "editions",
    "word-lists",
    "decks",
    "odd-decks",
    "refresh-deck",
    "theme-lists",
    "training/tile-sets",
}
RUNNING = {"command", "start/1", "rematch", "match/points", "clock", "clock/pause"}
OPEN = {
    "camera": {"", "frame", *PAIRING},
    "remote": {*GAME, *PAIRING, *SETTING_UP, *RUNNING},
    "tv": {*GAME, "/tv", "/overlay"},
}
CHANGING = {"camera": {"frame", "pair"}, "remote": {"pair", "refresh-deck", *RUNNING}, "tv": set()}
ANYONES = {"/static/1", "fonts/1"}
SECRETS = (TOKEN, "invite=", "code=", "source")


def reached(answers, method=None):
    return {
        "" if path == "/" else path.removeprefix("/internal/")
        for (how, path), answer in answers.items()
        if answer.status_code != 403 and method in (how, None)
    }


def hosts_wishes(host):
    """What the host might send to any route."""
    state = host.get("/internal/state").json
    wishes = {"revision": state["game"]["revision"], "command": {"do": "PassTurn"}, "seat": 0}
    wishes |= {"source": "7", "name": "1", "role": "remote", "id": "1", "code": "1"}
    return wishes | {"key": state["game"]["key"]}


@pytest.mark.parametrize("role", OPEN)
def test_every_route_as_a_paired_device(app, host, home, pair, scan, role):
    scan(0)
    device = pair(role)
    host.post("/internal/pairing", json={"role": "camera"})
    before = host.get("/internal/state").json["game"]
    answers = walk(app, device, json=hosts_wishes(host))
    assert reached(answers) == OPEN[role] | ANYONES
    assert reached(answers, "POST") == CHANGING[role]
    told = " ".join(a.text for (_, path), a in answers.items() if path.startswith("/internal/"))
    assert [secret for secret in (*SECRETS, "theme 0") if secret in told] == []
    assert ("Ann" in told) == (role != "camera")
    assert (host.get("/internal/state").json["game"] == before) == (role != "remote")


@pytest.mark.parametrize("role", OPEN)
def test_every_route_as_a_stranger_while_a_code_is_waiting(app, host, home, role):
    code = host.post("/internal/pairing", json={"role": role}).json["devices"]["codes"][role][
        "code"
    ]
    before = kept(host, home)
    answers = walk(app, client_of(app, role), json=hosts_wishes(host))
    assert reached(answers) == {*PAIRING, "/tv", "/overlay", *ANYONES}
    assert not any(code in answer.text or "Ann" in answer.text for answer in answers.values())
    assert kept(host, home) == before
    assert statuses(app, client_of(app, "camera" if role == "tv" else "tv")) == {403}


@pytest.mark.parametrize("role", ["camera", "remote"])
def test_pictures_and_powers_never_go_over_plain_http(app, host, pair, role):
    plain = app.test_client()
    plain.set_cookie("tableside-device-", pair(role).get_cookie("tableside-device-").value)
    assert statuses(app, plain) == {403}
    host.post("/internal/pairing", json={"role": "tv"})
    code = host.post("/internal/pairing", json={"role": role}).json["devices"]["codes"][role][
        "code"
    ]
    assert plain.post("/internal/pair", json={"code": code}).status_code == 422


def test_the_hosts_token_is_good_on_this_computer_alone(services):
    app = create_app(services, TOKEN)
    services.guests.invite("192.168.1.7", 8642)  # only what the app is told; no socket opens
    asked = {"query_string": {"token": TOKEN}}
    assert statuses(app, app.test_client(), headers={"Host": "192.168.1.7:8642"}, **asked) == {403}
    assert statuses(app, client_of(app, "remote"), **asked) == {403}


def test_the_remote_undoes_corrects_sets_and_starts(services, host, pair):
    remote = pair("remote")
    play(host, "CAT")
    command(remote, "Pace", countdown=10, waits_for_done=[])
    assert services.manager.snapshot.session.notes.countdown == 10
    assert command(remote, "Give", seat=2, turn=1).json["game"]["players"][2]["total"] == 3
    assert command(remote, "Undo").json["game"]["players"][0]["total"] == 3
    assert remote.post("/internal/start/uno", json={"players": ["Di", "Ed"]}).status_code == 200


@pytest.mark.parametrize(
    ("game", "field"),
    [
        ("lingo", "tile_set"),
        ("lingo", "theme_lists"),
        ("peace", "deck"),
        ("crossword", "edition"),
        ("crossword", "word_list"),
    ],
)
def test_a_setting_from_the_remote_cannot_name_a_file(pair, home, game, field):
    remote = pair("remote")
    (home / "mine.json").write_text('{"format": 1, "name": "x", "themes": ["leaked"]}')
    for name in (str(home / "mine.json"), "../mine", "../mine.json"):
        chosen = {"players": ["Di", "Ed"], field: [name] if field == "theme_lists" else name}
        assert remote.post(f"/internal/start/{game}", json=chosen).status_code == 422


def test_a_television_sees_what_an_onlooker_sees_even_in_the_hosts_own_window(host, pair, scan):
    play(host, "CAT")
    onlookers = scan().get("/internal/state").json
    assert pair("tv").get("/internal/state").json == onlookers
    assert host.get("/internal/state", headers={"As-Television": "1"}).json == onlookers
    assert host.get("/internal/state").json["scene"] != onlookers["scene"]


def test_shutting_phones_out_unpairs_televisions_but_not_the_camera(host, pair):
    devices = pair("tv"), pair("camera")
    host.post("/internal/withdraw")
    assert [device.get("/").status_code for device in devices] == [403, 200]
