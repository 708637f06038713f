"""What gets out over HTTP in a game of Mafia."""

import re
from urllib.parse import urlsplit

import pytest

from referee.games.mafia.rules import Settings
from tests.webui.support import command

NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"
ANN, BOB, CY, DI, ED, FLO, GUS = range(7)
DEAL = "mafia", "mafia", "doctor", "detective", "villager", "villager", "villager"
OTHER_DEAL = "villager", "doctor", "detective", "villager", "mafia", "mafia", "villager"
_OF_THE_SITTING = re.compile(r'"(key|id)":"?[\d.]+"?|"revision":"\d+\.\d+|\d{4}-[\d:TZ+-]+')


@pytest.fixture
def scan(app, host, services):
    services.manager.start(Settings(NAMES, roles=DEAL))
    invitation = urlsplit(host.post("/internal/invite", json={}).json["invitation"]["url"])

    def scan(seat=None):
        phone = app.test_client()
        phone.get(f"/?{invitation.query}")
        assert seat is None or sit(phone, seat).status_code == 200
        return phone

    return scan


def state(client):
    return client.get("/internal/state").json


def secret(client):
    return state(client)["scene"]["secret"]


def sit(client, seat, route="sit"):
    place = {"key": state(client)["game"]["key"], "seat": seat}
    return client.post(f"/internal/{route}", json=place)


def race(client, kind, **fields):
    return command(client, "Race", kind=kind, fields=fields)


def test_two_deals_look_alike_to_the_shared_screen_an_onlooker_and_a_villager(services, host, scan):
    """Cy dies both times, though every tap but the villager's and every other role differs."""
    phones, onlooker = [scan(seat) for seat in range(7)], scan()

    def told(roles, targets):
        services.manager.start(Settings(NAMES, roles=roles))
        past, answers = f"/internal/games/{services.manager.snapshot.game_id}", []
        for seat, target in enumerate(targets):
            assert race(phones[seat], "pick", seat=seat, round=1, target=target).status_code == 200
            answers += [one.get("/internal/state") for one in (host, onlooker, phones[GUS])]
            answers += [
                race(host, "pick", seat=seat, round=1, target=seat),
                race(host, "stand-in", seat=seat, round=1, target=seat),
                command(host, "Strike", move=seat + 1),
                command(host, "Attribute", move=seat + 1, seat=GUS),
            ]
        answers += [host.get(past + rest) for rest in ("", "/export.json", "/export.csv")]
        answers += [host.get("/"), phones[GUS].get("/"), command(host, "Undo")]
        return [(one.status_code, _OF_THE_SITTING.sub("", one.text)) for one in answers]

    one = told(DEAL, (CY, CY, DI, ANN, ED, FLO, ANN))
    assert one == told(OTHER_DEAL, (BOB, ED, GUS, FLO, CY, CY, ANN))
    assert "Cy died in the night." in one[-4][1]


def test_the_export_tells_the_nights_once_the_game_is_over(services, host, scan):
    race(scan(CY), "pick", seat=CY, round=1, target=ED)
    export = f"/internal/games/{services.manager.snapshot.game_id}/export.csv"
    assert "doctor" not in host.get(export).text
    command(host, "Finish")
    assert "Cy,(doctor) picked Ed" in host.get(export).text


def test_a_phone_taps_only_for_itself_and_the_host_overrules_no_tap(host, scan):
    ann = scan(ANN)
    assert race(ann, "pick", seat=CY, round=1, target=ED).status_code == 403
    assert race(ann, "stand-in", seat=ANN, round=1, target=ED).status_code == 403
    assert race(ann, "dawn", round=1).status_code == 403
    race(ann, "pick", seat=ANN, round=1, target=ED)
    revision = race(ann, "pick", seat=ANN, round=1, target=ED).json["game"]["revision"]
    assert revision.endswith(".1")
    assert "tapped already" in race(host, "stand-in", seat=ANN, round=1, target=CY).json["error"]


def test_a_phone_cannot_look_into_another_seat_without_the_host(host, scan):
    gus = scan(GUS)
    assert "only the host" in sit(gus, ANN).json["error"]
    assert "only the host" in sit(gus, GUS, "free").json["error"]
    assert "Another phone" in sit(scan(), GUS).json["error"]
    assert secret(gus)["title"] == "You are a villager"
    sit(host, GUS, "free")
    assert secret(gus) is None


def test_a_detective_whose_phone_dies_at_night_loses_nothing(host, scan):
    scan(DI)
    race(host, "stand-in", seat=DI, round=1, target=BOB)
    assert (
        race(host, "dawn", round=1)
        .json["scene"]["history"]["items"][1]["text"]
        .endswith("shared screen")
    )
    sit(host, DI, "free")
    assert "Bob is mafia." in secret(scan(DI))["lines"]


def test_the_roles_are_dealt_afresh_whatever_the_page_sends(services, host):
    deals = set()
    for _ in range(8):
        host.post("/internal/start/mafia", json={"players": [*NAMES, " "], "roles": DEAL})
        deals.add(services.manager.snapshot.session.table.cards.settings.roles)
        host.post("/internal/rematch", json={"key": services.manager.snapshot.key})
        deals.add(services.manager.snapshot.session.table.cards.settings.roles)
    assert len(deals) > 8
    assert all(sorted(deal) == sorted(DEAL) for deal in deals)


@pytest.mark.parametrize(
    ("players", "jacks", "question"), [(4, 2, "Who else is playing?"), (7, 1, "2 to 3 Jacks")]
)
def test_a_wrong_number_of_players_or_jacks_gets_a_question(host, players, jacks, question):
    answer = host.post("/internal/start/mafia", json={"players": NAMES[:players], "jacks": jacks})
    assert question in answer.json["error"]
