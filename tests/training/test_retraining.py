"""Short but real retrainings of each kind, in their own process, and Ultralytics' own files."""

from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.retrain_deck import round_faces
from scorekeeper.cards.indexed.readers import face_reader
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import DeckStore
from scorekeeper.decks.teaching import teach_sheet
from scorekeeper.errors import Refused
from scorekeeper.retraining import gate
from scorekeeper.retraining.card_labelling import crop_to_cards
from scorekeeper.retraining.examples import Example
from scorekeeper.retraining.yolo.exporting import export_folder
from tableside._cli import main
from tests.faces.odd import GERMAN, MAKER, photo_of
from tests.retraining.support import add_cards, add_tiles, laid_out, three_cards
from tests.support import SMALL_TABLE, across, photograph
from vision.assets import FONTS, MODELS
from vision.capture.photos import as_jpeg
from vision.cards.inputs import COMPARER, EMBEDDER, EMBEDDING, FINDER, as_view, overlaid, overlap
from vision.cards.taught.finding import LIVE, find_cards, propose
from vision.cards.taught.foreign import ForeignFinder
from vision.cards.taught.likeness import likeness
from vision.cards.taught.naming import Snapshot
from vision.errors import VisionError
from vision.labels import MODELS_FOLDER, CardLabel, CardLabels, Plan
from vision.net import Net
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.cards.tricky import LookAlikes
from vision.render.faces.film import FaceFilm
from vision.render.rng import Rng
from vision.render.viewpoint import Pose
from vision.tiles.reading import read_picture
from vision.training.cards import nets, trainer
from vision.training.own.look_alikes import train_comparer
from vision.training.own.pictures import seen_again, train_pictures
from vision.training.own.stages import Stage

REFUSE_THE_NETWORK = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("It reached for the network:", event, details, file=sys.stderr, flush=True)
        os._exit(3)
sys.addaudithook(refuse)
"""


@pytest.fixture
def users_folder(tmp_path, monkeypatch):
    """Training takes this for the user's folder, and dies if it reaches for the network."""
    for name in ("site", "user"):
        (tmp_path / name).mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(REFUSE_THE_NETWORK)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    for name in ("HOME", "XDG_CONFIG_HOME", "YOLO_CONFIG_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.delenv("YOLO_OFFLINE", raising=False)
    return tmp_path / "user"


def train(*arguments):
    done = CliRunner().invoke(main, ["train", *arguments], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_tiles_learn_letters_beyond_z(workshop, users_folder):
    tiles = workshop.tile_sets.create("Ours", "ALNOSTEÑÄŁ")
    ours = replace(SMALL_TABLE, fonts=(FONTS / "Caladea-Bold.ttf",))
    for number in range(4):
        setting = replace(ours, pose=Pose(5 * number, 90 * number))
        tiles.add_photo(photograph(laid_out(tiles.alphabet, number, 4 - number), setting), "it")
    assert "The new model is better" in train("tiles", "Ours", "--length", "0.08")

    word = across(4, 1, "ŁAÑÄLN")
    assert read_picture(photograph(word, ours), tiles.models()).tiles == word


def test_a_deck_learns_its_round_cards_offline(workshop, users_folder):
    deck, faces = workshop.deck("Starter"), round_faces(6, Rng(0))

    def scene(number):
        cards = [Laid(faces[(number + n) % 6], 10.5 * n - 10.5, number - n) for n in range(3)]
        return CardTable(CardSetting(-3, 40, (512, 320), wear=0.1)).photograph(cards)

    for number, seen in enumerate(map(scene, range(3))):
        # As rough as the shipped nets would draw them.
        rough = (box.mean(axis=0) + 0.8 * (box - box.mean(axis=0)) for box in seen.corners)
        labels = CardLabels(tuple(CardLabel.at(box, seen.picture) for box in rough))
        deck.examples.add(Example(f"photo{number}", "photo", labels), as_jpeg(seen.picture))

    def fit():
        unseen = scene(4)
        found = find_cards(unseen.picture, deck.models(), LIVE)
        return np.mean([max(overlap(f.corners, c) for f in found) for c in unseen.corners])

    before = fit()
    assert "The new model is better" in train("deck", "Starter", "--length", "0.06")
    assert 1 - fit() < (1 - before) / 2
    assert not list(users_folder.rglob("*ltralytics*"))


def test_an_odd_pack_learns_to_be_read_by_its_corners(workshop, users_folder, home):
    store, deck, photos = DeckStore(home / "decks"), Deck("Odd", 1), []
    for sheet in GERMAN.sheets:
        taught = teach_sheet(deck, photo := photo_of(sheet.rows), "It", GERMAN)
        deck = taught.deck
        photos.append(crop_to_cards(photo, taught.cards))
    store.save(deck)
    for photo in photos:
        workshop.deck("Odd").add_teaching_photo(photo)
    film, hand = FaceFilm("standard", maker=MAKER), ["9C", "QH", "7S", "10D", "AC"]
    film.cut_to(film.row(hand, step=2.2))

    def read():
        faces = face_reader(store, "standard", "Odd")(film.photo)
        return {face.guess for face in faces if face.sure}

    assert len(read()) <= 1
    assert "The new model is better" in train("deck", "Odd", "--length", "0.12")
    assert len(read() & set(hand)) >= 4


def test_a_deck_learns_its_pictures_and_the_gate_tests_their_naming(workshop, users_folder):
    deck = add_cards(workshop.deck("Starter"))
    assert "tables drawn from its snapshots" in train("deck", "Starter", "--length", "0.01")
    plan, folder = deck.plan(deck.split(), 0.02), users_folder / "run"
    (folder / MODELS_FOLDER).mkdir(parents=True)
    train_pictures(plan, Stage(EMBEDDER, "", 1000, 6e-4, (0, 1)), folder, "cpu", lambda _: None)
    views = np.array([Snapshot(jpegs[0]).view for jpegs in plan.pictures])

    def nearest_rival(models):
        vectors = Net(models / f"{EMBEDDER}.onnx")(views)[:, :EMBEDDING]
        return np.triu(vectors @ vectors.T, 1).max()

    assert nearest_rival(folder / MODELS_FOLDER) < nearest_rival(MODELS) - 0.03


def test_the_comparer_learns_a_decks_look_alikes(users_folder):
    design, rng = LookAlikes(-1, 3), Rng(1)
    faces = [design.face(picture, 0) for picture in range(6)]
    pictures = [face[: len(face) // 2] for face in faces]
    plan = Plan(pictures=tuple((Snapshot.of(picture).jpeg,) for picture in pictures), length=0.1)
    (models := users_folder / MODELS_FOLDER).mkdir(parents=True)
    stage = Stage(COMPARER, "", 800, 1.2e-3, (0, 1))
    train_comparer(plan, stage, users_folder, "cpu", lambda _: None)
    pairs, differ = [], []
    for shown, is_twin in [(n, is_twin) for n in range(6) for is_twin in (False, True)] * 15:
        view = seen_again(pictures[shown], 2, rng)
        taught = as_view(pictures[(shown + 3 * is_twin) % 6])
        pairs.append(overlaid(view, taught, likeness(view, taught)[1]))
        differ.append(is_twin)

    def mistakes(folder):
        logits = Net(folder / f"{COMPARER}.onnx")(np.array(pairs))[:, 0]
        return np.count_nonzero((logits > 0) != differ)

    assert mistakes(models) < mistakes(MODELS) / 2


def test_the_finder_is_trained_only_if_it_fails_on_an_example(workshop):
    deck = add_cards(workshop.deck("Starter"))
    parts = deck.split()
    assert deck.plan(parts, 1).all_found
    missed = CardLabel(((0.01, 0.01), (0.1, 0.01), (0.1, 0.15), (0.01, 0.15)))
    deck.examples.relabel(parts.learnt[0].id, lambda now: CardLabels((*now.cards, missed)))
    assert not deck.plan(deck.split(), 1).all_found


def test_the_gate_refuses_a_detector_that_has_learnt_nothing(workshop, tmp_path):
    deck = add_cards(workshop.deck("Starter"))
    (folder := tmp_path / "worse").mkdir()
    trainer.export(FINDER, nets.finder().eval(), folder)
    (folder / "card-outliner.onnx").write_bytes((MODELS / "card-outliner.onnx").read_bytes())
    report = gate.judge(deck, folder, deck.split())
    cards = 3 + 12 * report.drawn
    assert report.old.mistakes < cards / 10
    assert (report.new.mistakes, deck.versions.folder_in_use) == (cards, None)


@pytest.mark.parametrize("notes", [{"head": "RTDETRDecoder"}, {}])
def test_an_rt_detr_export_is_refused_by_name(notes):
    from onnx import TensorProto, helper, numpy_helper

    boxes = numpy_helper.from_array(np.tile(np.float32([0.5, 0.5, 0.2, 0.3, 0.9, 0]), (1, 300, 1)))
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["output0"], value=boxes)],
        "detr",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, [1, 3, 640, 640])],
        [helper.make_tensor_value_info("output0", TensorProto.FLOAT, [1, 300, 6])],
    )
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, {"task": "detect", "names": "{0: 'card'}", **notes})
    with pytest.raises(VisionError, match="RT-DETR"):
        ForeignFinder(model.SerializeToString(), "it")


@pytest.mark.parametrize("options", [{"imgsz": 512}, {"imgsz": 512, "nms": True}])
@pytest.mark.filterwarnings("ignore")
def test_a_detector_that_ultralytics_exported_can_be_brought_in(workshop, tmp_path, options):
    net = trainer.load(FINDER, MODELS)
    from ultralytics.engine.exporter import Exporter  # Only now is it switched offline.

    net.task, net.pt_path = "obb", str(tmp_path / "theirs.pt")
    net.args, net.names = {"data": ""}, {0: "card", 1: "card back", 2: "covered"}
    exported = Exporter(overrides={"format": "onnx", "simplify": False, "batch": 1, **options})(net)
    deck, onnx = workshop.deck("Starter"), (tmp_path / exported).read_bytes()
    with pytest.raises(Refused, match="too few examples"):
        workshop.bring_in(deck, onnx, "it")
    workshop.bring_in(deck, onnx, "it", anyway=True)
    scene = three_cards()
    faces = [box for box in propose(scene.picture, deck.models(), LIVE) if box.down < 0.1]
    assert isinstance(deck.models().finder, ForeignFinder)
    assert all(any(overlap(box.corners, card) > 0.6 for box in faces) for card in scene.corners)


@pytest.mark.parametrize("kind", ["deck", "tiles"])
def test_ultralytics_reads_an_exported_dataset(workshop, tmp_path, kind):
    nets.finder()
    from ultralytics.data import YOLODataset
    from ultralytics.utils import YAML

    add = add_cards if kind == "deck" else add_tiles
    subject = add(workshop.subject(kind, "Starter" if kind == "deck" else "My tiles"))
    data = YAML.load(export_folder(subject, tmp_path / "out")) | {"channels": 3}
    task, boxes = ("obb", 3) if kind == "deck" else ("detect", 27)
    dataset = YOLODataset(tmp_path / "out" / data["train"], data=data, task=task, augment=False)
    assert [len(dataset[n]["bboxes"]) for n in range(len(dataset))] == [boxes, boxes]
