import errno
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from referee.games.lingo.settings import Settings
from scorekeeper.cards.commands import Correct as CorrectCard
from scorekeeper.errors import Refused, StoreError
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.retraining import examples, picture_views
from scorekeeper.retraining.alphabet import layout
from scorekeeper.retraining.examples import Example
from scorekeeper.retraining.splitting import keeps_games_apart, split
from scorekeeper.session.game_session import Undo
from tableside._cli import main
from tests.retraining.support import A_TO_Z, add_cards, laid_out, three_cards
from tests.support import SMALL_TABLE, across, down, photograph
from vision.cards.discs import disc_around
from vision.cards.inputs import UNIT, Lie, overlap
from vision.labels import TileLabels
from vision.render.paint import disc, fill, flat
from vision.render.viewpoint import Pose
from webui.services import open_services

FIXTURES = Path(__file__).parents[1] / "fixtures"


def said(subject):
    return ["".join(e.labels.rows).replace(".", "") for e in subject.examples.all()]


def test_examples_follow_a_game_through_corrections_undo_and_deletion(home):
    with open_services(home) as services:
        manager, sets = services.manager, services.library.workshop.tile_sets
        manager.start(Settings(("Ann", "Bob")))
        services.camera_loop.add_photo(photograph(first := across(4, 3, "CAN")))
        services.camera_loop.add_photo(photograph(first | down(5, 3, "OW")))
        assert said(sets.open("My tiles")) == ["CAN", "CANOW"]

        tiles = sets.open("My tiles")
        tiles.fix(tiles.examples.all()[1].id, (4, 3), "m")
        manager.change(manager.snapshot.revision, Correct((4, 5), "ñ").on)
        assert said(tiles) == ["MAÑ", "MAÑOW"]
        assert sets.open("My tiles").alphabet == A_TO_Z + "Ñ"

        for expected in (["MAN", "MANOW"], ["MAN"]):
            manager.change(manager.snapshot.revision, Undo().on)
            assert said(tiles) == expected
        manager.delete(manager.snapshot.game_id)
        assert not list(home.rglob("*.jpg"))


def test_a_card_game_and_a_lesson_keep_examples_that_go_with_the_deck(home):
    home.mkdir()
    Image.fromarray(three_cards().picture).save(photo := home / "spread.png")
    assert CliRunner().invoke(main, ["deck", "teach", "Ours", str(photo)]).exit_code == 0
    with open_services(home) as services:
        spec, deck = services.manager.specs["loonacy"], services.library.workshop.deck("ours")
        services.manager.start(spec.settings_for(spec.choices(("Ann", "Bob", "Cy"), "Ours")))
        services.camera_loop.add_photo(three_cards().picture)
        lesson, *moves = deck.examples.all()
        assert (lesson.origin, len(lesson.labels.cards)) == ("teaching", 3)
        assert {(move.origin, move.labels.shows_table) for move in moves} == {("game", False)}
        (first, second), manager = moves[0].labels.cards[0].pictures, services.manager
        other = next(
            p.id
            for p in services.library.decks.open("Ours").pictures
            if p.id not in (first, second)
        )
        move = manager.snapshot.session.log.steps[0].move.id
        manager.change(manager.snapshot.revision, CorrectCard(move, 0, (other, first)).on)
        assert deck.examples.get(moves[0].id).labels.cards[0].pictures == (first, other)
        taught = services.library.decks.open("Ours")
        played = deck.picture(moves[0]), deck.examples.get(moves[0].id).labels
        before, after = (picture_views.to_learn_from(taught, seen) for seen in ([], [played]))
        gains = zip(taught.pictures, before, after, strict=True)
        assert {p.id for p, old, new in gains if len(new) > len(old)} == {first, other}
        services.library.decks.delete("Ours")
        assert not deck.folder.exists()


def test_a_full_disk_costs_the_example_and_not_the_turn(home, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with open_services(home) as services:
        services.manager.start(Settings(("Ann", "Bob")))
        monkeypatch.setattr(os, "fsync", full)
        services.camera_loop.add_photo(photograph(across(4, 3, "CAN")))
        assert len(services.manager.snapshot.session.table.laid) == 3
    assert "No space left" in caplog.text
    assert not list((home / "tiles").rglob("*.*"))


@pytest.mark.parametrize(("has_board", "mirrored"), [(True, True), (False, False)])
def test_the_alphabet_is_labelled_by_its_shape_alone(workshop, has_board, mirrored):
    greek = "".join(chr(code) for code in range(0x3B1, 0x3C1))
    tiles = workshop.tile_sets.create("Greek", greek)
    setting = replace(SMALL_TABLE, has_board=has_board, pose=Pose(15, 100))
    picture = photograph(laid_out("QWERTYUIOPASDFGH"), setting)
    example = tiles.add_photo(np.ascontiguousarray(picture[:, :: -1 if mirrored else 1]), "it")
    assert said(tiles) == [greek.upper() + "*"]
    # With the printed letters as its labels, the shipped model agrees with it.
    printed = str.maketrans(greek.upper(), "QWERTYUIOPASDFGH")
    labels = TileLabels(tuple(row.translate(printed) for row in example.labels.rows))
    assert len(tiles.evaluator(None)(tiles.picture(example), labels).mistakes) < 3


def test_a_photo_added_again_keeps_its_fixes(workshop):
    tiles = workshop.tile_sets.create("Ours", "QWERTYUIOPASDFGH")
    picture = photograph(laid_out("QWERTYUIOPASDFGH"))
    example = tiles.add_photo(picture, "it")
    tiles.fix(example.id, (0, 0), "W")
    fixed = tiles.examples.get(example.id).labels
    assert tiles.add_photo(picture, "it").labels == fixed != example.labels


def test_another_arrangement_is_not_taken_for_the_alphabet(tiles):
    with pytest.raises(Refused, match="IMG 1 does not show the alphabet"):
        tiles.add_photo(photograph(across(4, 1, "ABCDEFG")), "IMG 1")


@pytest.mark.parametrize("count", [10, 26, 33, 70])
def test_every_alphabet_fits_a_board(count):
    alphabet = "".join(chr(0x4E00 + number) for number in range(count))
    rows = layout(alphabet)
    assert "".join(rows).replace(".", "") == alphabet + "*"
    assert max(len(rows), len(rows[0])) <= 15


def test_one_tap_outlines_a_missed_card(workshop):
    deck, scene = add_cards(workshop.deck("Starter"), 1), three_cards()
    first, second, _ = deck.examples.get("photo0").labels.cards
    deck.fix_card("photo0", first.corners, None)
    deck.fix_card("photo0", second.corners, Lie.FACE_DOWN)
    deck.add_card("photo0", *(np.mean(first.corners, axis=0) + 0.01))
    cards = deck.examples.get("photo0").labels.cards
    assert [card.lie for card in cards] == [Lie.FACE_UP, Lie.FACE_DOWN, Lie.FACE_UP]
    assert overlap(cards[-1].corners_in(scene.picture), scene.corners[0]) > 0.85


def test_a_round_card_is_boxed_whole_and_an_oblong_one_is_left():
    table = flat(200, 200, np.array([40, 90, 60], np.float32))
    fill(table, np.full(3, 230, np.float32), disc(100, 100, 50))
    found = disc_around(table.astype(np.uint8), UNIT * (80, 70) + (57, 68))
    assert found == pytest.approx(UNIT * 100 + 50, abs=2.5)
    assert disc_around(three_cards().picture, three_cards().corners[1]) is None


def test_past_the_cap_the_oldest_from_games_go_first(tiles, monkeypatch):
    monkeypatch.setattr(examples, "MOST_EXAMPLES", 5)
    for number in range(3):
        tiles.examples.add(Example(f"game1-{number}", "game", TileLabels(("A",))), b"jpeg")
    assert {e.id for e in tiles.examples.all()} == {
        "photo0",
        "photo1",
        "photo2",
        "game1-1",
        "game1-2",
    }


@pytest.mark.parametrize(
    ("games", "whole"), [([9, 7, 8, 6], True), ([12], False), ([30, 2], False)]
)
def test_whole_games_are_kept_back_where_there_are_enough(games, whole):
    ids = [f"game{game}-{turn}" for game, turns in enumerate(games) for turn in range(turns)]
    pool = [Example(id, "game", TileLabels(("A",))) for id in ids]
    parts = split(pool)
    assert keeps_games_apart(parts) == whole
    assert 0.25 <= len(parts.tested) / len(ids) <= 0.5
    assert sorted(e.id for e in parts.learnt + parts.tested) == sorted(ids)
    assert not [e for e in split(pool, {e.id for e in parts.learnt}).tested if e in parts.learnt]


def test_format_1_still_opens_and_a_newer_one_is_left_alone(home, workshop):
    shutil.copytree(FIXTURES / "retraining-format-1", home, dirs_exist_ok=True)
    tiles, deck = workshop.tile_sets.open("año"), workshop.deck("Starter")
    assert (tiles.alphabet[-1], said(tiles)) == ("Ñ", ["AÑO*?"])
    assert tiles.versions.history.report.new.mistakes == 1
    assert [card.lie for card in deck.examples.get("photo1").labels.cards] == [Lie.FACE_DOWN]
    (newer := tiles.folder / "models.json").write_text('{"format": 2}')
    with pytest.raises(StoreError, match="newer Tableside"):
        tiles.versions.roll_back()
    assert newer.read_text() == '{"format": 2}'
