import json
from dataclasses import replace

import pytest
from PIL import Image

from scorekeeper.cards.indexed.readers import face_reader
from scorekeeper.decks import deck_file
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.packs import decks_for, pack_named
from scorekeeper.decks.store import STARTER, DeckStore
from scorekeeper.decks.teaching import teach_card
from scorekeeper.errors import Refused
from tests.support import tableside
from vision.render.cards.designs import Trading
from vision.render.cards.table import CardTable, Laid
from vision.render.faces.film import TABLE, FaceFilm
from vision.render.rng import Rng


def test_the_command_names_cards_and_goes_on_past_a_bad_photo(tmp_path):
    film, good, bad = FaceFilm("standard"), tmp_path / "good.jpg", tmp_path / "bad.jpg"
    film.cut_to(film.row(["AS", "10H"]))
    Image.fromarray(film.photo).save(good)
    bad.write_text("not a photo")
    done = tableside("cards", bad, good, "--deck", "standard", "--json")
    failed, read = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert failed["cards"] == []
    assert "bad.jpg" in failed["error"]
    assert [card["name"] for card in read["cards"]] == ["AS", "10H"]


def test_the_command_prints_uno_cards_for_people(tmp_path):
    film = FaceFilm("uno")
    film.cut_to(film.row(["blue-skip", "wild"]))
    Image.fromarray(film.photo).save(tmp_path / "uno.jpg")
    done = tableside("cards", tmp_path / "uno.jpg", "--deck", "Uno")
    assert done.stdout.split()[1:] == ["blue-skip", "wild"]


def test_an_odd_deck_is_taught_and_read_by_its_pictures_names():
    deck_store, deck = DeckStore(), Deck("Odd", 1)
    table = CardTable(replace(TABLE, span=28, size=(640, 480)))
    sides = {name: Trading(3).any_face(Rng(name)) for name in ("as", "10 h", "Joker")}
    for name, side in sides.items():
        deck = teach_card(deck, table.photograph([Laid(side)]).picture, name, name).deck
    deck_store.save(deck)
    laid = [Laid(side, 8 * n - 8, degrees=9) for n, side in enumerate(sides.values())]
    faces = face_reader(deck_store, "standard", "odd")(table.photograph(laid).picture)
    assert [(face.guess, face.whole) for face in faces] == [("AS", True), ("10H", True)]
    assert (decks_for(deck_store, "standard"), decks_for(deck_store, "uno")) == (["Odd"], [])
    with pytest.raises(Refused, match="as Uno cards"):
        face_reader(deck_store, "uno", "Odd")


def test_a_two_picture_deck_is_no_pack():
    with pytest.raises(Refused, match="two pictures a card"):
        face_reader(DeckStore(), "standard", STARTER)


def test_a_deck_file_that_has_a_packs_name_keeps_it(tmp_path):
    (tmp_path / f"mine{deck_file.SUFFIX}").write_bytes(deck_file.packed(Deck("Uno", 1)))
    assert pack_named(DeckStore(tmp_path), "uno") is None
    assert pack_named(DeckStore(tmp_path), "Standard") == "standard"
