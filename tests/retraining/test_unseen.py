"""The ways in which a photo that was learnt from could come before the gate."""

import shutil
from types import SimpleNamespace

import pytest

from scorekeeper.errors import Refused
from scorekeeper.retraining import gate, run
from scorekeeper.retraining import workshop as workshop_module
from scorekeeper.retraining.card_labelling import crop_to_cards
from scorekeeper.retraining.examples import Example, photo_source
from scorekeeper.retraining.yolo.exporting import export_folder
from scorekeeper.retraining.yolo.importing import import_dataset
from tests.retraining.support import three_cards
from vision.capture.photos import as_jpeg
from vision.labels import CardLabel, CardLabels

_CARD = CardLabel(((0.1, 0.1), (0.4, 0.1), (0.4, 0.9), (0.1, 0.9)), measured=True)


def add_photos(deck, numbers):
    for number in numbers:
        jpeg = as_jpeg(three_cards().picture[100 + number : 140, 80:140])
        deck.examples.add(Example(photo_source(jpeg), "photo", CardLabels((_CARD,) * 2)), jpeg)
    return deck


@pytest.fixture
def deck(workshop):
    return add_photos(workshop.deck("Starter"), range(4))


@pytest.fixture
def judged(monkeypatch):
    """The ids that the gate was given to test on, each time."""
    times = []
    monkeypatch.setattr(
        gate, "judge", lambda _, __, parts, *___, **____: times.append({e.id for e in parts.tested})
    )
    return times


def test_an_export_brought_back_makes_no_twins(deck, tmp_path):
    before = deck.examples.all()
    imported = import_dataset(deck, export_folder(deck, tmp_path / "out"), "it")
    assert deck.examples.all() == before
    assert "4 pictures" in str(imported)


@pytest.mark.parametrize("name", ["one_jpg.rf.{}ab", "one--{}"])
def test_variants_of_a_photo_stay_together_and_overwrite_no_other(deck, tmp_path, name):
    data = export_folder(deck, tmp_path / "out")
    for part in ("train", "val"):
        for number, path in enumerate(sorted(data.parent.glob(f"images/{part}/*"))):
            labels = data.parent / "labels" / part / f"{path.stem}.txt"
            for file in (path, labels):
                shutil.move(file, file.with_name(name.format(number) + file.suffix))
    deck.forget_examples()
    import_dataset(deck, data, "it")
    assert (len(deck.examples), len({e.source for e in deck.examples.all()})) == (4, 1)


def test_a_photo_both_taught_and_added_is_one_example(workshop, monkeypatch):
    monkeypatch.setattr(
        "scorekeeper.retraining.card_labelling.with_recognised_cards", lambda _, got, __: got
    )
    monkeypatch.setattr("scorekeeper.decks.deck.Deck.reader", lambda *_: None)
    deck, scene = workshop.deck("Starter"), three_cards()
    cards = [SimpleNamespace(corners=corners, length=50) for corners in scene.corners]
    deck.add_teaching_photo(crop_to_cards(scene.picture, cards))
    deck.add_teaching_photo(crop_to_cards(scene.picture, cards[:1]))
    whole = deck.add_photo(scene.picture, "it")
    deck.add_teaching_photo(crop_to_cards(scene.picture, cards))
    assert deck.examples.all() == [whole]
    assert deck.picture(whole).shape == scene.picture.shape


def test_a_detector_is_not_tested_on_what_was_exported_for_it_to_learn(
    workshop, deck, judged, tmp_path, monkeypatch
):
    monkeypatch.setattr(workshop_module, "ForeignFinder", lambda *_: None)
    folder = export_folder(deck, tmp_path / "out").parent
    learnt = {path.stem for path in folder.glob("images/train/*")}
    deck.examples.drop(next(folder.glob("images/val/*")).stem)
    with pytest.raises(Refused, match="exported for training"):
        workshop.bring_in(deck, b"onnx", "it")
    workshop.bring_in(add_photos(deck, [4]), b"onnx", "it")
    assert len(judged[0]) == 1
    assert not judged[0] & learnt


def test_a_run_outlasts_the_loss_of_a_photo_that_it_kept_back(
    workshop, deck, trainer, judged, monkeypatch
):
    undone, kept = (e.id for e in add_photos(deck, range(4, 8)).split().tested)
    monkeypatch.setattr(run, "learn", lambda *_: deck.examples.drop(undone))
    workshop.run(deck).train(lambda _: None)
    assert judged == [{kept}]
