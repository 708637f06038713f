from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import PoorPhoto, teach_card, teach_picture, teach_spread
from tests.decks.tables import back, card, photograph, spread
from vision.cards.taught.namer import TaughtNamer
from vision.render.cards.designs import Memory
from vision.render.cards.table import Laid
from vision.render.starter.render import picture

# Eight pictures, on twenty cards.
PAIRS = [(1 + n, 1 + (n + step) % 8) for step in (1, 3, 2) for n in range(8)][:20]


@pytest.fixture(scope="module")
def steps():
    first = teach_spread(Deck("Ours"), spread(PAIRS[:4]), "first")
    return first, teach_spread(first.deck, spread(PAIRS[4:], seed=-2, across=6, span=54), "second")


def test_repeats_are_grouped_until_it_has_seen_enough(steps):
    assert [(len(step.cards), len(step.new)) for step in steps] == [(4, 5), (16, 3)]
    assert [step.deck.progress.enough for step in steps] == [False, True]


def test_a_card_never_shown_is_known_by_its_pictures(steps):
    deck = steps[1].deck
    (seen,) = deck.reader().read_photo(photograph([card(1, 5, degrees=120)], seed=-3))
    assert None not in seen.pictures
    assert tuple(sorted(seen.pictures)) not in deck.cards


def test_pictures_never_taught_are_unknown(steps):
    others = spread([(n, n + 11) for n in range(9, 20)], seed=-3)
    assert [card.pictures for card in steps[1].deck.reader().read_photo(others)] == [
        (None, None)
    ] * 11


def test_an_unknown_picture_can_be_taught_on_the_spot(steps):
    deck, photo = steps[1].deck, photograph([card(1, 25)], seed=-3)
    (seen,) = deck.reader().read_photo(photo)
    (unknown,) = (half for half in seen.halves if half.picture is None)
    deck = teach_picture(deck, photo, unknown.corners, "Late")
    (again,) = deck.reader().read_photo(photograph([card(25, 2, degrees=250)]))
    assert "Late" in [deck.picture(id).name for id in again.pictures]


@pytest.mark.parametrize("blur", [3, 12])
def test_a_blurred_photo_is_named(blur):
    with pytest.raises(PoorPhoto, match=r"^shaky\.jpg .*blurred"):
        teach_spread(Deck("Ours"), cv2.GaussianBlur(spread(PAIRS[:8]), (0, 0), blur), "shaky.jpg")


@pytest.mark.parametrize("cards", [[], [back(-8), back(8)]], ids=["bare", "backs"])
def test_a_photo_with_no_faces_is_named(cards):
    with pytest.raises(PoorPhoto, match=r"^bare\.jpg shows no whole face-up card"):
        teach_spread(Deck("Ours"), photograph(cards), "bare.jpg")


def test_one_picture_cards_are_taught_from_a_photo_or_a_scan():
    design, deck = Memory(-2), Deck("Memory", 1)
    deck = teach_card(deck, photograph([Laid(design.face(1))], span=18), "a", "photographed").deck
    deck = teach_card(deck, design.face(2), "b", "scanned").deck
    table = [Laid(design.face(n), 13 * (n - 2), 0, 80 * n) for n in (1, 2, 3)]
    seen = sorted(deck.reader().read_photo(photograph(table, -2)), key=lambda c: c.centre[0])
    assert [card.pictures for card in seen] == [(1,), (2,), (None,)]


def test_pictures_are_stood_upright_however_their_cards_lie(steps):
    drawn = [cv2.resize(picture(number, 4), (20, 16)).astype(float) for number in range(8)]
    for taught in steps[1].deck.pictures:
        seen = cv2.resize(taught.snapshots[0].picture, (20, 16), interpolation=cv2.INTER_AREA)
        upright, turned = (
            max(np.corrcoef(way.ravel(), one.ravel())[0, 1] for one in drawn)
            for way in (seen, np.rot90(seen, 2))
        )
        assert upright > turned, taught.name


def test_a_top_card_is_not_sure_while_fingers_cover_one_of_its_pictures(steps):
    namer, photo = TaughtNamer(steps[1].deck.reader()), photograph([card(1, 5)], seed=-3)
    (face,) = namer(photo)
    covered = replace(face.card.halves[1], picture=None, sureness=0, covered=0.9)
    held = replace(face.card, halves=(face.card.halves[0], covered))
    namer = TaughtNamer(SimpleNamespace(read_frame=lambda _: [held]))
    assert (face.sure, namer(photo)[0].sure) == (True, False)
