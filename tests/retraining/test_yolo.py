import numpy as np
import pytest
import yaml
from PIL import Image

from scorekeeper.errors import Refused
from scorekeeper.retraining.yolo.exporting import export_folder, export_zip
from scorekeeper.retraining.yolo.importing import import_dataset
from tests.retraining.support import WITH_ENYE, add_cards, three_cards
from tests.support import SMALL_TABLE, across
from vision.assets import MODELS
from vision.cards.inputs import Lie
from vision.cards.taught.foreign import ForeignFinder
from vision.errors import VisionError
from vision.render.stage import Stage


def dataset(folder, picture, names, labels):
    """As Roboflow lays one out."""
    for part in ("images", "labels"):
        (folder / "train" / part).mkdir(parents=True)
    Image.fromarray(picture).save(folder / "train/images/one.png")
    (folder / "train/labels/one.txt").write_text(labels)
    (folder / "data.yaml").write_text(f"train: ../train/images\nnames: {names}\n", "utf-8")
    return folder


def test_tiles_come_back_from_an_export_as_they_went(workshop, tiles, tmp_path):
    data = export_folder(tiles, tmp_path / "out")
    assert yaml.safe_load(data.read_text("utf-8"))["names"][13] == "Ñ"
    copy = workshop.tile_sets.create("Copy", WITH_ENYE)
    import_dataset(copy, data, "it")
    assert {e.labels for e in copy.examples.all()} == {e.labels for e in tiles.examples.all()}
    with pytest.raises(Refused, match="already exists and was left alone"):
        export_folder(tiles, tmp_path / "out")
    with pytest.raises(Refused, match="“Ñ” is neither “blank” nor in the alphabet of My tiles"):
        import_dataset(workshop.tile_sets.open("My tiles"), data, "it")


def test_cards_come_back_from_a_zip_as_they_went(workshop, tmp_path):
    deck = add_cards(workshop.deck("Starter"))
    (archive := tmp_path / "cards.zip").write_bytes(export_zip(deck).read())
    went = [card.corners for card in deck.examples.get("photo0").labels.cards]
    workshop.forget_examples(deck)
    assert import_dataset(deck, archive, "it").added == 3
    came = [card.corners for card in deck.examples.all()[0].labels.cards]
    assert np.array(came) == pytest.approx(np.array(went), abs=1e-3)


def test_boxes_on_a_whole_photo_go_to_their_squares(workshop, tmp_path):
    scene = Stage(SMALL_TABLE).photograph(word := across(4, 3, "CAT"))
    middles = [scene.tops[square].mean(axis=0) / SMALL_TABLE.size for square in word]
    labels = "".join(f"{n} {x} {y} 0.07 0.07\n" for n, (x, y) in enumerate(middles))
    tiles = workshop.tile_sets.open("My tiles")
    import_dataset(tiles, dataset(tmp_path, scene.picture, ["b", "blank", "G"], labels), "it")
    assert tiles.examples.all()[0].labels.rows[4][2:7] == ".B*G."


def test_any_class_is_a_card_and_a_back_is_face_down(workshop, tmp_path):
    labels = "0 0.3 0.5 0.2 0.3\n1 0.6 0.3 0.8 0.3 0.8 0.6 0.6 0.6\n"
    deck = workshop.deck("Starter")
    import_dataset(deck, dataset(tmp_path, three_cards().picture, ["10H", "card_back"], labels), "")
    assert [card.lie for card in deck.examples.all()[0].labels.cards] == [
        Lie.FACE_UP,
        Lie.FACE_DOWN,
    ]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("train/labels/one.txt", "7 0.5 0.5 0.1 0.1", "Line 1 of .* class 7, which data.yaml does"),
        ("train/labels/one.txt", "\n0 120 80 40 40", "Line 2 of .* in shares of the picture"),
        ("train/labels/one.txt", "0 0.5 nan 0.1", "is not a class and a box"),
        ("train/labels/two.txt", "0 0.5 0.5 0.1 0.1", "two.txt has no picture"),
        ("train/images/two.jpg", "text", "two.jpg is not a picture"),
        ("data.yaml", "[", "has to list `names`"),
        ("data.yaml", "train: gone\nnames: [card]", "names gone, which is missing"),
    ],
)
def test_a_dataset_with_a_fault_adds_nothing(workshop, tmp_path, file, content, message):
    folder = dataset(tmp_path / "set", three_cards().picture[:40], ["card"], "0 0.5 0.5 0.2 0.2")
    (folder / file).write_text(content)
    deck = workshop.deck("Starter")
    with pytest.raises(Refused, match=message):
        import_dataset(deck, folder, "it")
    assert not deck.examples.all()


def test_a_model_that_is_no_detector_is_refused():
    with pytest.raises(VisionError, match="it is for no task that it names"):
        ForeignFinder((MODELS / "letters.onnx").read_bytes(), "it")
