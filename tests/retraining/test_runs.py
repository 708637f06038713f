"""Runs and the gate, with a stand-in for the learning."""

import json
import os
import shutil
import signal
from dataclasses import replace
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from PIL import Image

from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.retraining import extra, gate
from scorekeeper.retraining.run import Run
from tableside._cli import main
from tests.retraining.support import A_TO_Z, WITH_ENYE, models_naming
from tests.support import SMALL_TABLE, across, photograph
from vision.tiles.improv import CrosswordFollower
from webui.services import open_services


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_gate_refuses_a_worse_model_and_an_equal_one(tiles, tmp_path):
    worse = gate.judge(tiles, models_naming(WITH_ENYE[::-1], tmp_path / "worse"), tiles.split())
    assert (worse.old.mistakes, worse.new.mistakes, worse.is_better) == (1, 26, False)
    assert [miss.caption for miss in worse.misses] == ["Ñ read as N"]
    assert not gate.judge(tiles, models_naming(A_TO_Z, tmp_path / "same"), tiles.split()).is_better
    assert tiles.versions.folder_in_use is None

    (picture,) = tiles.examples.misses.iterdir()
    tiles.examples.drop(worse.misses[0].example)
    assert not picture.exists()


def test_a_better_model_is_used_at_once_and_can_be_rolled_back(home, tiles, trainer, tmp_path):
    Image.fromarray(word := photograph(across(4, 3, "ANO"))).save(photo := tmp_path / "word.png")
    with open_services(home) as services:
        services.manager.start(Settings(("Ann",), tile_set=tiles.key))
        services.camera_loop.add_photo(word)
        tiles.examples.drop(tiles.examples.all()[-1].id)
        trainer.finish()
        assert "1 with the old model, 0 with the new" in command("train", "tiles", "año").stdout
        services.camera_loop.add_photo(photograph(across(4, 3, "ANON")))
        assert "".join(services.manager.snapshot.session.table.board.letters.values()) == "ANOÑ"
    with open_services(home) as services:
        assert (
            services.manager.snapshot.spec.rematch(services.manager.snapshot.session).tile_set
            == tiles.key
        )

    def read(*options):
        return "".join(json.loads(command("read", "--json", *options, photo).stdout)["rows"]).strip(
            "."
        )

    assert (read("--tiles", "Año"), read()) == ("AÑO", "ANO")
    assert "shipped model is in use" in command("model", "rollback", "tiles", "Año").stdout
    assert "nothing to roll back" in command("model", "rollback", "tiles", "Año").stderr
    assert "retrained" in command("model", "rollback", "tiles", "Año", "--undo").stdout

    shutil.rmtree(tiles.versions.folder_in_use)
    assert "roll it back" in command("read", "--tiles", "Año", photo).stderr


def test_a_crossword_with_no_board_is_followed_by_its_own_letters(tiles, tmp_path):
    tiles.versions.adopt(models_naming(WITH_ENYE, tmp_path / "new"), None, (), False)
    picture = photograph(across(4, 2, "NANNY"), replace(SMALL_TABLE, has_board=False))
    reading = CrosswordFollower(tiles.models()).read(picture, across(0, 0, "ÑAÑÑ"))
    assert reading.tiles == across(0, 0, "ÑAÑÑY")


def test_a_run_can_be_cancelled_or_killed_and_then_resumed(workshop, tiles, trainer, eventually):
    run, elsewhere, starts = workshop.run(tiles), Run(tiles), tiles.run_folder / "starts"

    def start_and_stop(stop):
        run.start()
        eventually(lambda: elsewhere.status.stage == "Learning the letters")
        stop()
        eventually(lambda: elsewhere.status.state == "stopped")
        assert tiles.versions.folder_in_use is None
        return elsewhere.status.problem

    def cancel():
        with pytest.raises(Refused, match="being trained"):
            workshop.delete_tile_set("Año")
        elsewhere.cancel()

    def kill():
        os.kill(int(starts.read_text().split()[-1]), signal.SIGTERM)

    assert "cancelled" in start_and_stop(cancel)
    assert "can be resumed" in start_and_stop(kill)
    assert len(starts.read_text().split()) == 2  # It went on in the same folder,
    tiles.fix(tiles.split().learnt[0].id, (0, 0), "?")
    start_and_stop(run.cancel)
    assert len(starts.read_text().split()) == 1  # until what it was learning from changed.


def too_few(tiles, *_):
    tiles.examples.drop("photo0")
    return "too few examples: 2 pictures"


def label_with_no_class(tiles, *_):
    tiles.set_alphabet(A_TO_Z)
    return "labelled Ñ, which is not in the alphabet"


def missing_picture(tiles, *_):
    (tiles.folder / "examples" / "photo1.jpg").unlink()
    return "is missing or damaged: drop the example photo1"


def full_disk(tiles, trainer, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    return "disk is nearly full"


def disk_filling_up(tiles, trainer, monkeypatch):
    trainer.finish('{"error": "No space left on device"}')
    return "No space left"


def no_extra(tiles, trainer, monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    return "6 GB on Linux"


@pytest.mark.parametrize(
    "spoil", [too_few, label_with_no_class, missing_picture, full_disk, disk_filling_up, no_extra]
)
def test_bad_input_gets_a_plain_message_and_changes_no_model(
    tiles, trainer, monkeypatch, tmp_path, spoil
):
    tiles.versions.adopt(models_naming(A_TO_Z, tmp_path / "working"), None, (), False)
    working, message = tiles.models(), spoil(tiles, trainer, monkeypatch)
    done = command("train", "tiles", "Año")
    assert (done.exit_code, message in done.stderr) == (1, True), done.stderr
    assert tiles.models() is working


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "tiles", "../x"], "no tile set called ../x: the sets are My tiles"),
        (["train", "deck", "Ours"], "no deck called Ours"),
        (["tiles", "new", "my TILES"], "already a tile set called My tiles"),
        (["tiles", "new", "Few", "--alphabet", "AAB"], "from 10 to 70 different letters"),
        (["tiles", "new", "Sums", "--alphabet", "0123456789"], "letters only"),
        (["examples", "add", "deck", "Starter", "nowhere.jpg"], "nowhere.jpg does not exist"),
        (["examples", "drop", "deck", "Starter", "../models"], "has been dropped"),
        (["model", "import", "deck", "Starter", __file__], "is not an ONNX model"),
        (["model", "import", "deck", "Starter", "nowhere.onnx"], "cannot be read"),
    ],
)
def test_a_command_names_what_is_wrong(trainer, arguments, message):
    done = command(*arguments)
    assert (done.exit_code, message in done.stderr) == (1, True), done.stderr


def test_a_run_whose_folder_is_deleted_says_so(workshop, tiles, trainer):
    def delete(status):
        if status.stage == "Learning the letters":
            shutil.rmtree(tiles.folder)

    with pytest.raises(Refused, match="Año was deleted"):
        workshop.run(tiles).train(delete)
    assert not tiles.folder.exists()
