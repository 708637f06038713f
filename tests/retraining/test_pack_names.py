"""A trained pack's gallery is edited. The shipped nets stand in for those trained on it."""

import shutil
from dataclasses import replace

import pytest

from scorekeeper.cards.indexed.readers import face_reader
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import DeckStore
from scorekeeper.decks.teaching import teach_sheet
from scorekeeper.errors import Refused
from scorekeeper.retraining import gate, trials, wording
from scorekeeper.retraining.run import Run
from scorekeeper.retraining.trainable_pack import corner_reader, trainable
from scorekeeper.retraining.versions import Figures, Report
from scorekeeper.retraining.yolo.importing import import_dataset
from tests.faces.odd import GERMAN, TABLE
from vision.assets import MODELS
from vision.cards.indexed.inputs import CHECKER, NAMER, SPOTTER
from vision.cards.taught.naming import Snapshot
from vision.render.faces.film import FaceFilm

NINE, JACK, QUEEN = 3, 5, 6  # the ids of their pictures


@pytest.fixture(scope="module")
def clubs():
    film = FaceFilm("standard", TABLE)
    film.lay_out(GERMAN.sheets[0].rows)
    return teach_sheet(Deck("Odd", 1), film.photo, "It", GERMAN).deck


@pytest.fixture(scope="module")
def photo():
    film = FaceFilm("standard")
    film.cut_to(film.row(["9C", "JC", "QC"]))
    return film.photo


@pytest.fixture
def store(home):
    return DeckStore(home / "decks")


def with_nets(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for net in SPOTTER, NAMER, CHECKER:
        shutil.copy(MODELS / f"{net}.onnx", folder)
    return folder


def train(store, deck, folder, recorded=True):
    store.save(deck)
    pack, models = trainable(store, "Odd"), with_nets(folder / "new")
    if recorded:
        pack.note_plan(pack.plan(pack.split(), 1), models)
    pack.versions.adopt(models, None, (), False)


def read(store, photo):
    assert wording.in_use(trainable(store, "Odd")).endswith(" is in use.")
    faces = sorted(face_reader(store, "standard", "Odd")(photo), key=lambda face: face.centre[0])
    return [face.guess if face.sure else None for face in faces]


def swapped(deck):
    return deck.with_picture_named(JACK, "QC").with_picture_named(QUEEN, "jc")


def taught_again(deck):
    snapshot = Snapshot.of(deck.picture(NINE).snapshots[0].picture[1:])
    return deck.without(NINE).with_picture([snapshot], "9C")


EDITS = {
    "none": (lambda deck: deck, ["9C", "JC", "QC"]),
    "swap": (swapped, ["9C", "QC", "JC"]),
    "rename": (lambda deck: deck.with_picture_named(NINE, "2H"), ["2H", "JC", "QC"]),
    "no card": (lambda deck: deck.with_picture_named(NINE, "Rules"), [None, "JC", "QC"]),
    "remove": (lambda deck: deck.without(NINE), [None, "JC", "QC"]),
    "merge": (lambda deck: deck.merged(JACK, QUEEN), ["9C", "JC", "JC"]),
    "turn": (lambda deck: swapped(deck).with_picture_turned(JACK), ["9C", "QC", "JC"]),
    "teach again": (taught_again, ["9C", "JC", "QC"]),
}


@pytest.mark.parametrize(("edit", "names"), EDITS.values(), ids=EDITS)
def test_an_edit_takes_effect_at_once(store, clubs, photo, tmp_path, edit, names):
    train(store, clubs, tmp_path)
    store.edit("Odd", edit)
    assert read(store, photo) == names


def test_a_model_with_no_record_of_its_cards_follows_a_swap_too(store, clubs, photo, tmp_path):
    train(store, swapped(clubs), tmp_path, recorded=False)
    assert read(store, photo) == ["9C", "QC", "JC"]


def split_off(deck):
    return deck.split(JACK, [1])


MISFITS = {
    "split": split_off,
    "split and named": lambda deck: split_off(deck).with_picture_named(deck.next_id, "QC"),
    "split and removed": lambda deck: split_off(deck).without(deck.next_id),
    "no pack": lambda deck: replace(
        deck, pictures=tuple(replace(p, name="Fox") for p in deck.pictures)
    ),
    "another pack": lambda deck: replace(
        deck, pictures=tuple(replace(p, name=f"red-{p.id}") for p in deck.pictures)
    ),
}


@pytest.mark.parametrize("edit", MISFITS.values(), ids=MISFITS)
def test_a_model_that_learnt_something_else_is_set_aside_and_says_so(store, clubs, tmp_path, edit):
    train(store, trained := clubs.merged(JACK, QUEEN), tmp_path)
    store.edit("Odd", edit)
    assert corner_reader(store, "Odd") is None
    assert "is not in use. The cards have changed" in wording.in_use(trainable(store, "Odd"))
    store.save(trained)
    assert corner_reader(store, "Odd")


def test_a_model_is_set_aside_for_a_card_that_it_never_learnt(store, clubs, tmp_path):
    train(store, clubs.without(NINE), tmp_path)
    store.save(clubs)
    assert corner_reader(store, "Odd") is None


def test_a_game_can_tell_that_a_deck_or_its_model_has_changed(store, clubs, tmp_path):
    train(store, clubs, tmp_path)
    first = store.last_changes()
    assert store.last_changes() == first
    store.edit("Odd", swapped)
    assert (second := store.last_changes()) != first
    trainable(store, "Odd").versions.roll_back()
    assert store.last_changes() != second


def test_two_pictures_of_one_name_are_both_learnt(store, clubs):
    store.save(clubs.with_picture_named(JACK, "QC"))
    pack = trainable(store, "Odd")
    assert len(pack.plan(pack.split(), 1).pack["QC"]) == 2


def test_a_pack_trains_with_no_examples_and_keeps_what_it_learnt(
    store, clubs, trainer, tmp_path, monkeypatch
):
    monkeypatch.setattr(trials, "_DEALS", 1)
    monkeypatch.setattr(gate, "_DEGRADATIONS", ())
    with_nets(tmp_path / "stand-in" / "models")
    store.save(clubs)
    trainer.finish()
    report = Run(pack := trainable(store, "Odd")).train(lambda _: None)
    assert (report.pictures, report.drawn, report.is_better) == (0, 1, True)
    assert (pack.versions.folder_in_use / "cards.json").exists()


def test_a_pack_takes_no_examples_and_claims_to_keep_none_back(store, clubs, photo, tmp_path):
    store.save(clubs)
    pack = trainable(store, "Odd")
    for add in lambda: pack.add_photo(photo, "It"), lambda: import_dataset(pack, tmp_path, "It"):
        with pytest.raises(Refused, match="only from the cards in its gallery"):
            add()
    said = wording.method(pack, Report(Figures(), Figures(), 32, 4, True, (), drawn=20))
    assert "4 teaching photos and 20 tables" in said
    assert "the very cards that it learnt from" in said
    assert "kept back" not in said
