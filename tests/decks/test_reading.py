"""The shipped nets, on rendered tables."""

import cv2
import numpy as np
import pytest

from scorekeeper.decks.matching import settle
from tests.decks.tables import back, card, photograph, spread
from vision.render.cards.designs import TwoPictures
from vision.render.cards.table import Laid
from vision.render.starter.deck import CARDS

PAIRS = [(upper + 1, lower + 1) for upper, lower in CARDS]


def pairs(seen):
    return sorted(sorted(id or 0 for id in card.pictures) for card in seen if card.face_up)


def pile(top, x, y=0):
    slips = [(-0.9, 0.4, -25), (0.7, -0.6, 40), (0.3, 0.8, 75), (0, 0, 10)]
    shown = [(1, 2), (2, 3), (3, 1), top]
    return [card(*pair, x + dx, y + dy, a) for pair, (dx, dy, a) in zip(shown, slips, strict=True)]


@pytest.mark.parametrize(("seed", "tilt"), [(-1, 0), (-2, 25), (-3, 45)])
def test_cards_apart_are_named_at_any_angle(reader, seed, tilt):
    cards = [card(4, 9, -12, -5, 37), card(9, 22, 0, 5, 200), card(30, 15, 12, -4, 95)]
    seen = reader.read_photo(photograph(cards, seed, tilt=tilt))
    assert pairs(seen) == [[4, 9], [9, 22], [15, 30]]


def test_forty_cards_are_read_at_once(reader):
    picture = spread(PAIRS[::2][:40], across=8, span=74, size=(1600, 1200))
    assert pairs(reader.read_photo(picture)) == sorted(map(sorted, PAIRS[::2][:40]))


def test_backs_are_told_from_faces(reader):
    seen = reader.read_photo(photograph([back(-12), card(5, 6), back(12, 0, 60)]))
    assert [card.face_up for card in sorted(seen, key=lambda c: c.centre[0])] == [
        False,
        True,
        False,
    ]


def test_of_a_messy_pile_only_the_top_card_counts(reader):
    tops = [(4, 9), (10, 20), (11, 21), (12, 22)]
    places = [(-10, -8), (10, -8), (-10, 8), (10, 8)]
    cards = [laid for top, at in zip(tops, places, strict=True) for laid in pile(top, *at)]
    seen = reader.read_frame(photograph(cards))
    assert pairs(card for card in seen if card.on_top) == sorted(map(list, tops))


@pytest.mark.parametrize("seed", [-2, -3])
def test_every_card_of_a_series_is_found_and_its_covered_picture_is_not_guessed(reader, seed):
    series = [card(n, n + 1, 0, 4.4 * (n - 6.5)) for n in range(5, 9)]
    seen = reader.read_photo(photograph(series, seed))
    assert [card.pictures for card in seen] == [(5, None), (6, None), (7, None), (8, 9)]
    assert [card.on_top for card in seen] == [False, False, False, True]


@pytest.mark.parametrize("grows", [1, -1])
def test_a_series_that_grows_in_a_blur_keeps_the_same_end_on_top(reader, grows):
    series = [card(n, n + 1, 0, 4.4 * (n - 7)) for n in range(5, 10)][::grows]
    earlier = reader.read_frame(photograph(series[:4], -3))
    blurred = cv2.GaussianBlur(photograph(series, -3) // 3, (0, 0), 1.5)
    seen = reader.read_frame(blurred, earlier=earlier)[::grows]
    assert [card.on_top for card in seen] == [False, False, False, False, True]


def test_cards_that_only_touch_are_not_a_series(reader):
    touching = [card(2 * n + 1, 2 * n + 2, 7 * (n % 2), 8.85 * (n // 2 - 1)) for n in range(6)]
    seen = reader.read_photo(photograph(touching, -5))
    assert pairs(seen) == [[n, n + 1] for n in range(1, 12, 2)]


def test_a_card_that_has_not_moved_is_not_read_again(reader):
    (first,) = reader.read_frame(photograph([card(4, 9, -8)]))
    later = photograph([card(4, 9, -8), card(5, 6, 8)])
    assert first.unchanged_in((later * 0.8).astype(np.uint8))
    assert first in reader.read_frame(later, earlier=[first])
    assert not first.unchanged_in(photograph([card(4, 9, -8), card(4, 10, -8)]))
    assert pairs(reader.read_frame(later, region=(512, 150, 950, 620))) == [[5, 6]]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (480, 640)])
def test_a_blank_picture_holds_no_cards(reader, shape):
    assert reader.read_photo(np.full((*shape, 3), 128, np.uint8)) == []


@pytest.mark.parametrize(("other", "shared"), [((20, 9), (9,)), ((20, 21), ())])
def test_two_piles_match_by_their_top_cards(reader, other, shared):
    ruling = settle(reader.read_photo(photograph([*pile((4, 9), -10), *pile(other, 10)])))
    assert (ruling.match, ruling.shared) == (bool(shared), shared)


def test_one_card_or_three_settle_nothing(reader):
    seen = reader.read_photo(photograph([card(4, 9, -12), card(9, 5), card(5, 6, 12)]))
    assert [settle(some).match for some in (seen[:1], seen)] == [None, None]
    assert "3 face-up cards" in settle(seen).doubt


@pytest.mark.parametrize("seed", [-1, -2, -3])
def test_cards_of_another_deck_are_unknown_and_match_nothing(reader, seed):
    face = TwoPictures(seed).face(1, 2)
    seen = reader.read_photo(photograph([Laid(face, -8), Laid(face, 8, 0, 30)]))
    assert {card.pictures for card in seen} == {(None, None)}
    assert settle(seen).match is None
