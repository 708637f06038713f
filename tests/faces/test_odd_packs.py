"""Teaching a pack from photos of it laid out in a known order."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.deck_file import packed, unpacked
from scorekeeper.decks.packs import odd_pack
from scorekeeper.decks.sheets import ORDERS
from scorekeeper.decks.store import DeckStore
from scorekeeper.decks.teaching import PoorPhoto, teach_sheet
from scorekeeper.storage.archive import zipped
from tests.faces.odd import GERMAN, MAKER, TABLE, photo_of
from tests.support import tableside
from vision.cards.indexed.names import NAMES
from vision.cards.inputs import overlap
from vision.render.cards.table import CardTable
from vision.render.faces.film import FaceFilm
from vision.render.viewpoint import Pose

ACORNS, BELLS = GERMAN.sheets[:2]


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
def test_four_sheets_hold_each_card_once_and_show_which_way_is_up(order):
    cards = [card for sheet in order.sheets for card in sheet.cards]
    assert len(order.sheets) == 4
    assert len(set(cards) & set(NAMES[order.pack])) == len(cards)
    assert all(len(sheet.rows[-1]) < len(sheet.rows[0]) for sheet in order.sheets)


@pytest.mark.parametrize("spin", [0, 80, 185])
def test_cards_are_named_by_their_places_from_any_side_of_the_table(spin):
    setting = replace(TABLE, pose=Pose(tilt=20, spin=spin))
    film, order = FaceFilm("standard", setting, MAKER), ORDERS["standard"]
    film.lay_out(order.sheets[0].rows)
    taught = teach_sheet(Deck("Odd", 1), film.photo, "It", order)
    assert [picture.name for picture in taught.deck.pictures] == list(order.sheets[0].cards)
    for card, laid in zip(taught.cards, film.cards, strict=True):
        truth = CardTable(setting).corners_of(laid)
        assert overlap(card.corners, truth) > 0.8
        assert np.linalg.norm(card.corners[0] - truth[0]) < 0.2 * card.length


@pytest.mark.parametrize(
    ("photo", "why"),
    [
        (lambda: photo_of([ACORNS.cards[:4], ACORNS.cards[4:]]), "in rows of 5, 3"),
        (lambda: photo_of(ACORNS.rows)[:, ::-1].copy(), "does not mirror"),
        (lambda: photo_of([ACORNS.rows[0], ACORNS.rows[1][:2]]), "7 whole .* any of them may be"),
        (lambda: photo_of([[]]), "does not show the acorns"),
    ],
    ids=["other rows", "mirrored", "one short", "bare"],
)
def test_a_photo_that_would_misname_cards_is_refused(photo, why):
    with pytest.raises(PoorPhoto, match=why):
        teach_sheet(Deck("Odd", 1), photo(), "It", GERMAN)


@pytest.fixture(scope="module")
def acorns():
    return teach_sheet(Deck("Odd", 1), photo_of(ACORNS.rows), "It", GERMAN).deck


@pytest.fixture(scope="module")
def acorns_again():
    return photo_of(ACORNS.rows, spin=12)


def test_a_gap_inside_a_row_is_named_in_words():
    film = FaceFilm("standard", TABLE, MAKER)
    film.lay_out(ACORNS.rows)
    film.cut_to([card for place, card in enumerate(film.cards) if place != 2])
    with pytest.raises(PoorPhoto, match=r"7 whole cards of the 8: .* place of the 9 of acorns"):
        teach_sheet(Deck("Odd", 1), film.photo, "It", GERMAN)


def test_each_pack_has_its_own_words_for_cards():
    cards = {"german": "QD", "italian": "JS", "standard": "AC", "uno": "red-draw2"}
    assert [ORDERS[key].words(card) for key, card in cards.items()] == [
        "the Ober of bells",
        "the knave of swords",
        "the ace of clubs",
        "a red draw two",
    ]


def test_a_removed_card_is_taught_again_and_the_others_are_left_alone(acorns, acorns_again):
    *others, new = teach_sheet(acorns.without(3), acorns_again, "It", GERMAN).deck.pictures
    assert (tuple(others), new.name) == (acorns.without(3).pictures, "9C")


@pytest.mark.parametrize(
    "names", [{id: f"Picture {id}" for id in range(1, 9)}, {3: "2C"}, {5: "QC"}], ids=str
)
def test_pictures_with_no_name_or_a_spare_one_are_named_by_their_places(
    acorns, acorns_again, names
):
    deck = acorns
    for id, name in names.items():
        deck = deck.with_picture_named(id, name)
    assert teach_sheet(deck, acorns_again, "It", GERMAN).deck == acorns


@pytest.mark.parametrize(("name", "words"), [("QC", "Ober of acorns"), ("JH", "Unter of hearts")])
def test_one_card_is_not_taught_under_two_names(acorns, acorns_again, name, words):
    deck = acorns.without(6).with_picture_named(5, name)
    with pytest.raises(PoorPhoto, match=f"taught as the {words} where the Unter of acorns goes"):
        teach_sheet(deck, acorns_again, "It", GERMAN)


def test_a_deck_file_keeps_the_kind_of_pack(acorns):
    for deck in acorns, Deck("New", 1, order="italian"), replace(acorns, order=None):
        assert unpacked(packed(deck), "It") == deck


def test_a_file_that_does_not_say_its_kind_of_pack_is_known_by_its_cards(acorns):
    def order_of(deck):
        with zipfile.ZipFile(io.BytesIO(packed(deck))) as old:
            members = {name: old.read(name) for name in old.namelist()}
        members["deck.json"] = members["deck.json"].replace(b',"order":"german"', b"")
        assert b"order" not in members["deck.json"]
        return unpacked(zipped(list(members.items())), "It").order

    assert order_of(acorns) == order_of(acorns.without(3)) == "german"
    assert order_of(acorns.with_picture_named(3, "2C")) == "german"
    assert order_of(replace(acorns, pictures=acorns.pictures[:2])) is None


def test_the_same_cards_are_not_taught_again_as_the_next_suit(acorns, acorns_again):
    with pytest.raises(PoorPhoto, match="known already: lay out the bells"):
        teach_sheet(acorns, acorns_again, "It", GERMAN)


def test_the_command_stops_at_a_bad_photo_and_goes_on_from_there_next_time(tmp_path):
    paths = [tmp_path / f"{number}.jpg" for number in range(4)]
    for path, sheet in zip(paths, GERMAN.sheets, strict=True):
        Image.fromarray(photo_of(sheet.rows)).save(path, quality=92)
    (bad := tmp_path / "bad.jpg").write_text("no photo")
    first = tableside("deck", "teach", "Odd", "--pack", "german", paths[0], bad, paths[2])
    assert "Bells" in first.stdout
    assert len(DeckStore().open("Odd").pictures) == 8
    assert "all of them" in tableside("deck", "teach", "Odd", "--pack", "german", *paths[1:]).stdout
    assert len(odd_pack(DeckStore().open("Odd")).names) == 32
    read = json.loads(tableside("cards", paths[1], "--deck", "Odd", "--json").stdout)
    assert sorted(card["name"] for card in read["cards"]) == sorted(BELLS.cards)


def test_the_command_shows_every_layout():
    shown = {pack: tableside("deck", "layout", pack).stdout for pack in ORDERS}
    assert "Acorns\n    7C   8C   9C   10C  JC\n    QC   KC   AC\n" in shown["german"]
    assert "wild-draw4" in shown["uno"]
