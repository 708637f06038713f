"""Putting one turn right changes no other bonus, shows no theme and loses no photo."""

import pytest

from tests.commands.test_doubtful_boards import without_first_columns
from tests.support import across, down, photograph, theme_in, turns_in
from tests.webui.support import command
from vision.capture.photos import as_jpeg


def state(client):
    return client.get("/internal/state").json


def totals(client):
    return [player["total"] for player in state(client)["game"]["players"]]


def lay(host, square, direction, text, claimed=False):
    command(host, "TypeWord", square=square, direction=direction, text=text)
    turn = turns_in(command(host, "Done").json)[-1]
    if claimed:
        claim = turn["rows"][0]["offers"][0]["deed"]
        command(host, "MarkPlay", turn=turn["id"], play=claim["play"], fits=True)
    return turn["id"]


def add_photo(host, letters):
    return host.post("/internal/photo", data=as_jpeg(photograph(letters)))


def test_a_later_bonus_does_not_go_with_its_turn_to_another_player(host):
    lay(host, (7, 7), "across", "CAT")
    cow = lay(host, (7, 7), "down", "COW")
    lay(host, (7, 9), "down", "TIP", claimed=True)
    command(host, "Give", turn=cow, seat=2)
    assert totals(host) == [5, 0, 2]
    command(host, "Undo")
    assert totals(host) == [3, 2, 5]


def test_nor_after_a_join(host):
    lay(host, (7, 7), "across", "CA")
    second = lay(host, (7, 9), "across", "T")
    lay(host, (7, 9), "down", "TIP", claimed=True)
    command(host, "Join", turn=second)
    assert totals(host) == [3, 2, 0]


def test_nor_after_a_split(host):
    both = lay(host, (7, 7), "across", "CATS")
    lay(host, (7, 9), "down", "TIP", claimed=True)
    command(host, "Split", turn=both, second=[[7, 10]])
    assert totals(host) == [3, 1, 2]


def test_a_turn_that_stays_with_its_player_keeps_its_theme_and_bonus(host):
    cat = lay(host, (7, 7), "across", "CAT")
    command(host, "Give", seat=0)
    lay(host, (7, 9), "down", "TIP", claimed=True)
    theme = turns_in(state(host))[-1]["text"]
    command(host, "Give", turn=cat, seat=1)
    assert (totals(host), turns_in(state(host))[-1]["text"]) == ([5, 3, 0], theme)


@pytest.mark.parametrize(("square", "expected"), [((7, 7), 7), ((7, 11), 7)])
def test_a_claim_outlasts_a_phantom_tile_at_either_end(host, square, expected):
    lay(host, (7, 7), "across", "XCATS", claimed=True)
    command(host, "Correct", square=square, symbol=".")
    assert totals(host)[0] == expected


def test_a_theme_shown_by_a_mistaken_tap_is_replaced_and_the_table_is_told(host, scan):
    cy = scan(seat=2)
    secret = theme_in(state(cy))
    cat = lay(host, (7, 7), "across", "CAT")
    turns = turns_in(command(host, "Give", turn=cat, seat=2).json)
    assert [turn["text"] for turn in turns] == ["passed", "passed", f"· {secret}"]

    command(host, "Undo")
    assert theme_in(state(cy)) != secret
    assert "seen Cy's theme" in state(host)["game"]["notices"][-1]["text"]
    assert totals(host) == [3, 0, 0]


def test_a_turn_that_is_undone_keeps_its_theme_and_its_photo(host, services):
    first = turns_in(add_photo(host, across(4, 3, "CAT")).json)[-1]
    command(host, "Undo")
    assert turns_in(command(host, "Done").json)[-1]["text"] == first["text"]
    number = services.manager.snapshot.session.table.last_lay.move.evidence
    assert host.get(f"/internal/evidence/{number}").mimetype == "image/jpeg"


def test_an_earlier_photo_is_asked_about_and_changes_nothing_until_answered(host):
    cat = across(4, 3, "CAT")
    add_photo(host, cat)
    add_photo(host, cat | down(4, 3, "COW"))
    before = state(host)["scene"]

    asked = add_photo(host, cat).json
    assert "lacks O, W" in asked["error"]
    assert state(host)["scene"] == before

    host.post("/internal/command", json=asked["answers"][0]["request"])
    assert totals(host) == [3, 0, 0]


def test_a_phone_that_lowers_a_rivals_score_is_announced(host, scan):
    lay(host, (7, 7), "across", "CATS")
    lay(host, (7, 7), "down", "COW")
    bob = scan(seat=1)
    command(bob, "Correct", square=(9, 7), symbol=".")
    assert state(host)["game"]["notices"] == []
    command(bob, "Correct", square=(7, 10), symbol=".")
    (notice,) = state(scan(seat=0))["game"]["notices"]
    assert notice["text"] == "A correction by Bob changed Ann's score from 4 to 3."


def test_an_earlier_photo_is_asked_about_after_a_restart_too(host, services):
    cat = across(4, 3, "CAT")
    add_photo(host, cat)
    add_photo(host, cat | down(4, 3, "COW"))
    services.manager.resume()
    assert "lacks O, W" in add_photo(host, cat).json["error"]


def test_a_first_turn_that_was_anothers_costs_nobody_their_secret(host, scan):
    ann = scan(seat=0)
    secret = theme_in(state(ann))
    lay(host, (7, 7), "across", "CAT")
    command(host, "Undo")
    command(host, "Give", seat=1)
    assert theme_in(state(ann)) != secret


def test_the_tiles_of_a_board_that_grew_are_no_turn_of_the_next_game(host, services):
    cat = across(4, 3, "CAT")
    host.post("/internal/photo", data=as_jpeg(without_first_columns(cat)))
    page = add_photo(host, cat | down(5, 5, "OY")).json
    assert (page["scene"]["board"]["window"], totals(host)) == ([0, -3, 9, 9], [3, 2, 0])
    host.post("/internal/rematch", json={"key": page["game"]["key"]})
    assert services.manager.snapshot.session.notes.held == {*cat, *down(5, 5, "OY")}
