from dataclasses import replace
from itertools import count
from urllib.parse import unquote

import numpy as np
import pytest

from scorekeeper.decks import deck_file
from scorekeeper.decks.editor import Editor
from scorekeeper.decks.stills import Shutter
from scorekeeper.decks.store import DeckStore
from scorekeeper.errors import Refused
from tests import support
from tests.decks.tables import card, photograph, small_deck
from vision.capture.photos import as_jpeg
from vision.capture.video import Frame

GREY = np.full((300, 400, 3), 150, np.uint8)


@pytest.fixture
def decks(services):
    services.library.decks.save(small_deck())
    return services.library.decks


@pytest.fixture
def ours(decks):
    return f"/internal/decks/{decks.entry('Ours').key}"


def still(host, picture):
    return host.post("/internal/stills/photo", data=as_jpeg(picture, 92)).json["still"]


def edit(host, deck, do, **details):
    return host.post(f"{deck}/edit", json={"edit": {"do": do, **details}})


def saved(home):
    return {path.name: path.read_bytes() for path in (home / "decks").iterdir()}


def test_a_damaged_deck_is_listed_and_can_be_deleted(host, decks, home):
    (home / "decks" / "torn one.tableside-deck").write_bytes(b"PK")
    ours, torn, starter = host.get("/internal/decks").json
    assert (ours["name"], ours["pictures"], ours["peopleConfirmed"]) == ("Ours", 3, False)
    assert (starter["builtIn"], starter["peopleConfirmed"]) == (True, True)
    assert "damaged" in torn["problem"]
    assert host.post(f"/internal/decks/{torn['key']}/delete").status_code == 200
    assert len(saved(home)) == 1


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/internal/decks", {"name": "OURS"}, 422),
        ("/internal/decks", {"name": "starter"}, 422),
        ("/internal/decks", {"name": "uno"}, 422),
        ("/internal/decks", {"name": " "}, 422),
        ("/internal/decks", {"name": "a\0b"}, 422),
        ("/internal/decks", {"name": "x" * 101}, 422),
        ("/internal/decks", {"name": "New", "picturesPerCard": 3}, 400),
        ("/internal/deck-file", {"not": "a deck"}, 422),
        ("/internal/stills/photo", {"not": "a photo"}, 422),
        ("/internal/stills/camera", {"when": "now"}, 422),
        ("/internal/pause", {}, 400),
        ("/internal/decks/../delete", {}, 422),
        ("/internal/decks/gone/edit", {"edit": {"do": "Remove", "id": 1}}, 422),
        ("/internal/decks/starter/edit", {"edit": {"do": "Remove", "id": 1}}, 422),
        ("/internal/decks/starter/delete", {}, 422),
        ("/internal/decks/starter/rename", {"name": "Mine"}, 422),
        ("{}/rename", {"name": "Starter"}, 422),
        ("{}/undo", {}, 422),
        ("{}/edit", {"edit": {"do": "Paint"}}, 400),
        ("{}/edit", {"edit": {"do": "Name", "id": 9, "name": "Owl"}}, 422),
        ("{}/edit", {"edit": {"do": "Merge", "keep": 1, "drop": 1}}, 422),
        ("{}/edit", {"edit": {"do": "Split", "id": 1, "snapshots": [0, 1]}}, 422),
        ("{}/edit", {"edit": {"do": "Split", "id": 1, "snapshots": [-1]}}, 422),
        ("{}/edit", {"edit": {"do": "ConfirmPeople", "counts": {"1": 2, "2": -1}}}, 422),
        ("{}/edit", {"edit": {"do": "ConfirmPeople", "counts": {"1": None}}}, 400),
        ("{}/teach", {"still": "gone"}, 422),
        ("{}/match", {"still": "gone"}, 422),
        ("{}/teach-unknown", {"still": "gone", "place": 0}, 422),
    ],
)
def test_bad_input_gets_a_reason_and_changes_nothing(host, ours, home, path, body, status):
    before = saved(home)
    response = host.post(path.format(ours), json=body)
    assert (response.status_code, response.json["error"][-1]) == (status, ".")
    assert saved(home) == before


def test_pictures_that_are_not_there_are_refused(host, ours):
    taken = still(host, GREY)
    assert host.get(f"{ours}/pictures/1/1").mimetype == "image/jpeg"
    assert host.get(f"{ours}/pictures/1/2").status_code == 404
    assert host.get(f"{ours}/pictures/9/people").status_code == 422
    assert host.get(f"/internal/stills/{taken}/unknown/0").status_code == 422
    assert host.post(f"{ours}/teach-unknown", json={"still": taken, "place": -1}).status_code == 422


def test_an_empty_photo_is_named_and_leaves_the_deck_whole(host, ours, home):
    before = saved(home)
    response = host.post(f"{ours}/teach?label=IMG%0A7.jpg", json={"still": still(host, GREY)})
    assert response.json["error"].startswith("IMG 7.jpg shows no")
    assert saved(home) == before


def test_the_camera_does_not_learn_a_stray_card_unasked(host, ours):
    lesson = {"still": still(host, photograph([card(11, 12)], span=32))}
    assert "4 to 30" in host.post(f"{ours}/teach", json=lesson | {"unasked": True}).json["error"]
    assert len(host.post(f"{ours}/teach", json=lesson).json["new"]) == 2


def test_an_export_keeps_an_odd_name_out_of_paths_and_headers(host, ours):
    host.post(f"{ours}/rename", json={"name": '../"Zoë"; a=b'})
    response = host.get(f"{ours}/export")
    name = response.headers["Content-Disposition"].partition("filename*=UTF-8''")[2]
    assert unquote(name) == "_.__Zoë_; a=b.tableside-deck"
    assert deck_file.unpacked(response.data, "it") == small_deck('../"Zoë"; a=b')


def test_an_import_never_replaces_a_deck(host, decks):
    file = deck_file.packed(small_deck().without(1))
    assert host.post("/internal/deck-file", data=file).json["needsName"]
    assert "needsName" not in host.post("/internal/deck-file", data=file[:-40]).json
    assert host.post("/internal/deck-file?name=Theirs", data=file).json["pictures"] == 2
    assert decks.open("Ours") == small_deck()


def test_steps_are_undone_in_turn_and_no_id_is_given_twice(host, ours, decks):
    edit(host, ours, "Split", id=1, snapshots=[1])
    assert edit(host, ours, "Merge", keep=2, drop=3).json["undo"] == "the merge"
    host.post(f"{ours}/rename", json={"name": "Mine"})
    assert [host.post(f"{ours}/undo").json["undo"] for _ in range(2)] == ["the split", None]
    assert decks.open("Mine") == replace(small_deck("Mine"), next_id=5)


def test_undoing_a_spread_takes_back_its_training_example(host, ours, services):
    lesson = {"still": still(host, photograph([card(11, 12)], span=20))}
    host.post(f"{ours}/teach", json=lesson)
    examples = services.library.workshop.deck("Ours").examples
    assert len(examples) == 1
    host.post(f"{ours}/undo")
    assert len(examples) == 0


def test_counts_that_are_all_zero_are_not_confirmed(host, ours):
    refusal = edit(host, ours, "ConfirmPeople", counts={1: 0, 2: 0, 3: 0})
    assert "would be a tie" in refusal.json["error"]


def test_what_a_command_changed_meanwhile_is_never_lost(decks):
    editor, key = Editor(decks), decks.entry("Ours").key
    editor.change(key, "the removal", lambda deck: deck.without(1))

    def overtaken(deck):
        DeckStore().edit(key, lambda theirs: theirs.with_picture_named(3, "Theirs"))
        return deck.without(2)

    with pytest.raises(Refused, match="changed elsewhere"):
        editor.change(key, "the removal", overtaken)
    with pytest.raises(Refused, match="nothing to undo"):
        editor.undo(key)
    assert decks.open(key) == small_deck().without(1).with_picture_named(3, "Theirs")


def test_a_deck_with_one_picture_a_card_names_cards_after_their_photos(host, ours):
    key = host.post("/internal/decks", json={"name": "Memory", "picturesPerCard": 1}).json["key"]
    lesson = {"still": still(host, photograph([card(11, 12)], span=20)), "name": "Pets"}
    taught = host.post(f"/internal/decks/{key}/teach", json=lesson).json
    assert [picture["name"] for picture in taught["deck"]["gallery"]] == ["Pets"]
    assert host.post(f"{ours}/teach", json=lesson).status_code == 422


def test_cards_of_another_deck_never_match(host, ours):
    table = photograph([card(1, 11, x=-6), card(11, 4, x=6)], span=32)
    asked = {"still": still(host, table)}
    ruling = host.post(f"{ours}/match", json=asked).json
    assert (ruling["match"], ruling["shared"], ruling["unknown"]) == (None, [], 4)
    ruling = host.post("/internal/decks/starter/match", json=asked).json
    assert [picture["name"] for picture in ruling["shared"]] == ["Owl"]
    assert len(ruling["outlines"]["shared"]) == 2


def test_the_shutter_takes_each_spread_once_it_lies_still():
    shutter, other = Shutter(), GREY.copy()
    other[100:200, 100:160] = 20
    pictures = [GREY, GREY, GREY, other, GREY, GREY, other, other]
    waits = [shutter.wait(Frame(picture, time)) for time, picture in enumerate(pictures, 1)]
    assert waits == ["moving", None, "unchanged", "moving", "moving", "unchanged", "moving", None]
    assert shutter.wait(Frame(other, 60)) == "unchanged"
    assert shutter.wait(Frame(other, 61), at_once=True) is None
    shutter.forget()
    assert shutter.wait(Frame(other, 62)) is None


class Webcam:
    notice = None

    def frames(self, stop):
        picture = support.photograph(support.across(4, 3, "CAT"))
        for second in count():
            if stop.wait(0.02):
                return
            yield Frame(picture, second)


def test_nothing_is_scored_while_the_camera_is_paused(host, services, monkeypatch, eventually):
    monkeypatch.setattr("scorekeeper.session.camera_loop.open_source", lambda *_: Webcam())
    before = services.manager.snapshot
    host.post("/internal/pause", json={"paused": True})
    host.post("/internal/camera", json={"source": "0"})
    eventually(lambda: services.camera_loop.status.pictures_seen > 30)
    assert "still" in host.post("/internal/stills/camera", json={"when": "now"}).json
    assert services.manager.snapshot.session == before.session
    host.post("/internal/pause", json={"paused": False})
    eventually(lambda: services.manager.snapshot.revision != before.revision)


def test_the_next_game_is_not_paused(host):
    assert host.post("/internal/pause", json={"paused": True}).json["paused"]
    host.post("/internal/rematch", json={"key": host.get("/internal/state").json["game"]["key"]})
    assert not host.get("/internal/pause").json["paused"]
