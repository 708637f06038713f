"""Teaching a pack from photos of it laid out in a known order."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.packs import odd_pack
from scorekeeper.decks.sheets import ORDERS
from scorekeeper.decks.store import DeckStore
from scorekeeper.decks.teaching import PoorPhoto, teach_sheet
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
        (lambda: photo_of([ACORNS.rows[0], ACORNS.rows[1][:2]]), "no whole card where AC goes"),
        (lambda: photo_of([[]]), "does not show the acorns"),
    ],
    ids=["other rows", "mirrored", "one short", "bare"],
)
def test_a_photo_that_would_misname_cards_is_refused(photo, why):
    with pytest.raises(PoorPhoto, match=why):
        teach_sheet(Deck("Odd", 1), photo(), "It", GERMAN)


def test_the_same_cards_are_not_taught_again_as_the_next_suit():
    deck = teach_sheet(Deck("Odd", 1), photo_of(ACORNS.rows), "It", GERMAN).deck
    with pytest.raises(PoorPhoto, match="known already: lay out the bells"):
        teach_sheet(deck, photo_of(ACORNS.rows, spin=12), "It", GERMAN)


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
