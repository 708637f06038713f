"""Everything that is served to anyone but the Chairman is searched for the rules."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from referee.games.meow.secret_rules import BUILT_IN

ARM = "Hold your left arm up"
SECRETS = (ARM, "Meow has begun", "Chairman Meow", "“Meow”", "An 8", "suit nor rank", *BUILT_IN)


@pytest.fixture
def phones(app, host):
    host.post("/internal/start/meow", json={"players": ["Ann", "Bob", "Cy"]})
    invitation = urlsplit(host.post("/internal/invite", json={}).json["invitation"]["url"])
    phones = [app.test_client() for _ in range(3)]
    for seat, phone in enumerate(phones):
        phone.get(f"/?{invitation.query}")
        phone.post("/internal/sit", json={"key": game(host)["key"], "seat": seat})
    return phones


def game(client):
    return client.get("/internal/state").json["game"]


def act(client, move, **fields):
    revision = game(client)["revision"]
    deed = {"do": "Act", "kind": move, "fields": fields}
    return client.post("/internal/command", json={"revision": revision, "command": deed})


def secrets_told(client, *paths):
    served = [client.get(path) for path in ("/internal/state", *paths)]
    assert {response.status_code for response in served} == {200}
    return {secret for secret in SECRETS if any(secret in response.text for response in served)}


def test_the_rules_stay_secret_through_a_game_and_its_rematch(host, phones):
    ann, bob, cy = phones
    act(ann, "add-rule", seat=0, text=ARM, trigger="7")
    for card in ("5H", "7H", "8C"):
        act(host, "play", card=card)
    assert secrets_told(ann) >= {ARM, "An 8", "suit nor rank", *BUILT_IN}
    assert not secrets_told(bob, "/") | secrets_told(host, "/")
    act(ann, "penalty", player=1, seat=0, rule=0)
    act(ann, "go-out", player=2)
    first = f"/internal/games/{game(host)['id']}"
    past = "/internal/games", first, f"{first}/export.json", f"{first}/export.csv"
    assert not secrets_told(host, *past) | secrets_told(cy)

    host.post("/internal/rematch", json={"key": game(host)["key"]})
    assert secrets_told(ann) == {ARM}
    assert set(BUILT_IN) <= secrets_told(cy)
    assert ARM not in secrets_told(cy)
    assert not secrets_told(host, *past) | secrets_told(bob)


def test_only_the_chairmans_phone_chairs(host, phones):
    act(host, "play", card="5H")
    assert act(host, "add-rule", seat=0, text=ARM).status_code == 403
    assert act(phones[1], "add-rule", seat=0, text=ARM).status_code == 403
    assert act(phones[1], "go-out", player=1).status_code == 403


def test_no_script_or_style_knows_of_the_game(app):
    files = [path for path in Path(app.static_folder).rglob("*") if path.suffix in (".js", ".css")]
    assert files
    assert not [path for path in files if re.search("meow", path.read_text("utf-8"), re.I)]
