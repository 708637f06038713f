from dataclasses import replace

import numpy as np
import pytest

from vision.cards.indexed.names import NAMES, card_named
from vision.cards.indexed.reading import reader
from vision.cards.inputs import overlap
from vision.render.cards.table import CardTable
from vision.render.faces.film import BACK, TABLE, FaceFilm
from vision.render.faces.standard import StandardMaker
from vision.render.faces.uno import UnoMaker
from vision.render.viewpoint import Pose


def named(pack, picture):
    return sorted(face.guess if face.sure else "?" for face in reader(pack)(picture))


def spread(film, names):
    """Six to a row, each turned its own way."""
    places = [(-18.75 + 7.5 * (n % 6), -5.2 + 10.4 * (n // 6)) for n in range(len(names))]
    turns = [180 * (n % 3) + n - 5 for n in range(len(names))]
    film.cut_to(map(film.card, names, places, turns))
    return film.photo


@pytest.mark.parametrize("pack", NAMES)
def test_every_card_of_the_pack_is_named(pack):
    film = FaceFilm(pack)
    for first in range(5):
        names = NAMES[pack][first::5]
        assert named(pack, spread(film, names)) == sorted(names)


@pytest.mark.parametrize(
    "style",
    [
        {"letters": "ABDK", "four": True, "index": 0.17},
        {"letters": "1VDR", "four": True, "index": 0.2},
        {"letters": "AJQK", "four": False, "index": 0.32},
    ],
)
def test_other_makers_cards_are_named_and_counted_once(style):
    names = ["AS", "JH", "QC", "KD", "10C", "AH"]
    film = FaceFilm("standard", maker=StandardMaker(5, **style))
    assert named("standard", spread(film, names)) == sorted(names)


@pytest.mark.parametrize("solid", [True, False])
@pytest.mark.parametrize("light", [(1, 0.72, 0.4), (0.22, 0.22, 0.24)], ids=["warm", "dim"])
def test_uno_sixes_nines_and_colours_in_poor_light(solid, light):
    names = ["red-6", "red-9", "yellow-9", "green-6", "blue-9", "yellow-6", "wild", "wild-draw4"]
    picture = spread(FaceFilm("uno", maker=UnoMaker(4, solid=solid)), names)
    assert named("uno", (picture * light).astype(np.uint8)) == sorted(names)


@pytest.mark.parametrize("pack", NAMES)
def test_a_mirrored_camera_names_the_same_cards_in_their_places(pack):
    picture = spread(FaceFilm(pack), NAMES[pack][2::5])
    straight = {face.guess: face for face in reader(pack)(picture)}
    mirrored = reader(pack)(np.ascontiguousarray(picture[:, ::-1]))
    assert sorted(face.guess for face in mirrored if face.sure) == sorted(straight)
    for face in mirrored:
        flipped = np.float32(face.outline * (-1, 1) + (picture.shape[1], 0))
        assert overlap(flipped, straight[face.guess].outline) > 0.9


@pytest.mark.parametrize("name", ["red-2", "green-5", "blue-6", "yellow-9"])
def test_one_uno_card_is_enough_to_tell_a_mirror(name):
    picture = spread(FaceFilm("uno"), [name])
    assert named("uno", np.ascontiguousarray(picture[:, ::-1])) == [name]


def test_like_cards_count_twice_and_backs_not_at_all():
    film = FaceFilm("uno")
    film.cut_to(film.row(["red-7", "red-7", BACK, "red-7"], step=6.5))
    assert named("uno", film.photo) == ["red-7"] * 3


def test_a_fan_is_read_lowest_first_and_only_its_top_is_whole():
    setting = replace(TABLE, pose=Pose(tilt=35, spin=20))
    film, names = FaceFilm("standard", setting), ["9C", "QH", "2S", "10D"]
    film.cut_to(film.row(names, step=2))
    faces = reader("standard")(film.photo)
    assert [face.guess for face in faces] == names
    assert [face.whole for face in faces] == [False, False, False, True]
    assert overlap(faces[-1].outline, CardTable(setting).corners_of(film.cards[-1])) > 0.85


def test_the_other_packs_cards_are_unknown():
    standard, uno = FaceFilm("standard"), FaceFilm("uno")
    assert named("uno", spread(standard, ["7H", "2C", "KS"])) == ["?"] * 3
    assert named("standard", spread(uno, ["red-7", "green-2", "wild"])) == ["?"] * 3


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (70, 70)])
def test_a_tiny_picture_has_no_cards(size):
    assert reader("standard")(np.zeros((*size, 3), np.uint8)) == ()


def test_names_are_understood_as_people_type_them():
    assert card_named("10h", "standard") == "10H"
    assert card_named("Wild draw 4", "uno") == "wild-draw4"
    assert card_named("red-7", "standard") is None
