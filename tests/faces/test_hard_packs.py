"""Packs and tables that are out of the ordinary."""

from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from scorekeeper.cards.indexed.readers import face_reader
from scorekeeper.decks.store import DeckStore
from vision.cards.indexed.models import load_face_models
from vision.cards.indexed.names import JOKER, NAMES
from vision.cards.indexed.reading import reader
from vision.render.cards.designs import Trading
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.faces.film import BACK, TABLE, FaceFilm
from vision.render.faces.layouts import tight_fan
from vision.render.faces.standard import StandardMaker
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

HAND = ["AS", "7H", "3C", "10D", "QS", "KH"]


def named(pack, picture):
    return sorted(face.guess if face.sure else "?" for face in reader(pack)(picture))


@pytest.mark.parametrize(
    "style",
    [
        {"inks": "black"},
        {"inks": "four-colour"},
        {"beside": True, "index": 0.27},
        {"beside": True, "index": 0.13},
    ],
    ids=["black", "four-colour", "casino", "suit beside"],
)
def test_unusual_packs_are_read_with_nothing_taught(style):
    film = FaceFilm("standard", maker=StandardMaker(-3, letters="AJQK", **style))
    film.cut_to(film.row(HAND))
    assert named("standard", film.photo) == sorted(HAND)


def test_a_joker_is_named_and_no_game_sees_it():
    film = FaceFilm("standard")
    film.cut_to(film.row(["2C", JOKER, BACK]))
    assert named("standard", film.photo) == ["2C", JOKER]
    assert [face.guess for face in face_reader(DeckStore(), "standard", None)(film.photo)] == ["2C"]


def test_a_card_that_cannot_be_named_is_reported_as_unknown():
    film = FaceFilm("standard")
    film.cut_to([film.card("9H", (-8, 0)), Laid(Trading(3).any_face(Rng(1)), 4, 0, 20)])
    assert named("standard", film.photo) == ["9H", "?"]


@pytest.mark.parametrize("pack", NAMES)
def test_keyboards_and_logos_are_not_named(pack):
    tables = (CardTable(replace(TABLE, seed=-n, span=30, clutter=3)) for n in range(1, 9))
    assert {name for table in tables for name in named(pack, table.photograph([]).picture)} <= {"?"}


@pytest.mark.parametrize("pack", NAMES)
@pytest.mark.parametrize("blur", [1.5, 2.5, 3])
def test_a_blurred_card_is_named_rightly_or_not_at_all(pack, blur):
    film, names = FaceFilm(pack), list(NAMES[pack][3::9])
    film.cut_to(film.row(names))
    dim = (cv2.GaussianBlur(film.photo, (0, 0), blur) * 0.4).astype(np.uint8)
    read = named(pack, dim)
    assert len(read) == len(names)
    assert set(read) <= {*names, "?"}


def test_a_bridge_hand_that_shows_only_its_indices_is_read():
    film = FaceFilm(
        "standard",
        replace(TABLE, span=30),
        StandardMaker(-5, letters="AJQK", slender=True, index=0.17),
    )
    hand = list(NAMES["standard"][::4][:6]) + list(NAMES["standard"][26::4])
    places = tight_fan(len(hand), 1.05, Rng(2))
    film.cut_to(
        film.card(name, (x, y), turn) for name, (x, y, turn) in zip(hand, places, strict=True)
    )
    assert named("standard", film.photo) == sorted(hand)


@pytest.mark.parametrize(("span", "looks_closely"), [(36, False), (110, True)])
def test_the_closest_look_is_taken_only_for_small_cards(span, looks_closely):
    film, models = (
        FaceFilm("standard", replace(TABLE, span=span, size=(1600, 1200))),
        load_face_models(),
    )
    film.cut_to(film.row(HAND[:3]))
    widths = []

    def spotter(pictures):
        widths.append(pictures.shape[2])
        return models.spotter(pictures)

    faces = reader("standard", replace(models, spotter=spotter))(film.photo)
    assert sorted(face.guess for face in faces) == sorted(HAND[:3])
    assert (max(widths) == 1600) is looks_closely


def test_a_court_has_room_beside_the_widest_index():
    figure = np.zeros((30, 20, 3), np.uint8)
    deck = Mock(figure=lambda *_: figure, pip=lambda _: np.ones((9, 9), np.float32))
    makers = (StandardMaker(-n, published=[deck], beside=True, index=0.33) for n in range(40))
    assert all(maker.face(JOKER).picture.size for maker in makers)


def test_the_checks_of_a_cloth_are_no_cards():
    checked = CardSetting(-740459, 56, (1280, 720), Pose(tilt=11), wear=0.3)
    assert named("standard", CardTable(checked).photograph([]).picture) == []
