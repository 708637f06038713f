import json
import subprocess

import pytest
from click.testing import CliRunner
from PIL import Image

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.deck_file import packed
from tableside._cli import main
from tests.decks.tables import card, photograph, small_deck, spread, swatch
from tests.support import COMMAND


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    pictures = {
        "spread": spread([(1, 2), (2, 3), (3, 4), (4, 1)]),
        "bare": photograph([]),
        "same": photograph([card(1, 3, -8, 0, 20), card(2, 1, 8, 0, 170)], seed=-2),
        "different": photograph([card(1, 3, -8, 0, 20), card(2, 4, 8, 0, 170)], seed=-2),
    }
    for name, picture in pictures.items():
        Image.fromarray(picture).save(folder / f"{name}.jpg")
    (folder / "notes.jpg").write_text("not a photo")
    return {path.stem: path for path in folder.iterdir()}


def test_a_deck_is_taught_past_poor_photos_and_then_settles_matches(photos):
    taught = run("deck", "teach", "Ours", photos["bare"], photos["notes"], photos["spread"])
    assert (taught.exit_code, "Saved Ours, with 4 pictures" in taught.stdout) == (0, True)
    assert [name in taught.stderr for name in ("bare.jpg", "notes.jpg")] == [True, True]
    shown = [photos[name] for name in ("same", "notes", "different", "bare")]
    done = run("match", *shown, "--deck", "ours", "--json")
    assert [(r["match"], len(r["shared"]), "error" in r) for r in records(done)] == [
        (True, 1, False),
        (None, 0, True),
        (False, 0, False),
        (None, 0, False),
    ]
    assert done.exit_code == 1


def test_the_starter_deck_needs_no_teaching(photos):
    said = run("match", photos["same"], photos["different"], "--deck", "starter").stdout
    assert [line.split("  ")[-1] for line in said.splitlines()] == ["Match: Kite", "No match"]
    (record,) = records(run("cards", photos["same"], "--deck", "starter", "--json"))
    assert {card["name"] for card in record["cards"]} == {"Kite + Juggler", "Kite + Baker"}


def test_nothing_is_saved_when_no_photo_teaches(photos, home):
    assert run("deck", "teach", "Ours", photos["bare"]).exit_code == 1
    assert not home.exists()


def test_a_teaching_that_is_killed_leaves_the_earlier_deck_whole(photos, deck_store):
    deck_store.save(small_deck())
    command = [*COMMAND, "deck", "teach", "Ours", *[photos["spread"]] * 200]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        said = process.stdout.readline()
        process.kill()
    assert "4 cards" in said
    assert deck_store.open("Ours") == small_deck()


def test_a_deck_goes_to_a_friend_and_is_renamed_and_deleted(deck_store, tmp_path):
    deck_store.save(small_deck())
    file = tmp_path / "ours.tableside-deck"
    for step in (["export", "Ours", file], ["rename", "Ours", "Old"], ["import", file]):
        assert run("deck", *step).exit_code == 0
    assert "already a deck" in run("deck", "import", file).stderr
    assert run("deck", "delete", "old").exit_code == 0
    assert [r["name"] for r in records(run("deck", "list", "--json"))] == ["Ours", "Starter"]
    assert deck_store.open("Ours") == small_deck()


def test_an_export_never_replaces_another_file(tmp_path):
    (tmp_path / "thesis").write_text("years of work")
    assert "left alone" in run("deck", "export", "Starter", tmp_path / "thesis").stderr
    assert (tmp_path / "thesis").read_text() == "years of work"


def test_an_export_replaces_an_earlier_one_but_no_friends_deck_of_the_same_name(
    deck_store, tmp_path
):
    deck_store.save(small_deck())
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    ours.write_bytes(packed(small_deck().without(1)))
    theirs.write_bytes(packed(Deck("Ours").with_picture([swatch(255)])))
    assert run("deck", "export", "Ours", ours).exit_code == 0
    assert "left alone" in run("deck", "export", "Ours", theirs).stderr


def test_a_missing_deck_or_file_is_named(photos, tmp_path):
    assert "no deck called Nope" in run("match", photos["same"], "--deck", "Nope").stderr
    assert "gone cannot be read" in run("deck", "import", tmp_path / "gone").stderr
