import re
import zlib
from collections import Counter
from itertools import chain, combinations
from pathlib import Path

import numpy as np
import pytest

from vision.render.starter.deck import CARDS, PICTURES
from vision.render.starter.pdf import write_pdf
from vision.render.starter.render import card_back, card_face, picture

PRINTED = Path(__file__).parents[2] / "datasets" / "starter-deck" / "cards.pdf"


def streams(pdf):
    found = re.finditer(rb"/Length (\d+) >>\nstream\n", pdf)
    return [zlib.decompress(pdf[m.end() : m.end() + int(m[1])]).decode() for m in found]


def difference(one, other):
    return np.abs(one.astype(int) - other).mean()


def test_a_hundred_different_pairs_spread_evenly():
    assert len({frozenset(card) for card in CARDS if card[0] != card[1]}) == len(CARDS) == 100
    uses = Counter(chain(*CARDS))
    assert (sorted(uses), set(uses.values())) == (list(range(30)), {6, 7})


def test_each_picture_has_its_own_name_and_its_true_count_of_people(monkeypatch):
    assert len({drawing.name for drawing in PICTURES}) == 30
    assert {drawing.people for drawing in PICTURES} == set(range(6))
    drawn = []
    monkeypatch.setattr("vision.render.starter.figure.Person.draw", lambda *_: drawn.append(1))
    for drawing in PICTURES:
        drawn.clear()
        drawing.marks()
        assert len(drawn) == drawing.people, drawing.name


def test_no_two_pictures_look_alike_even_when_small():
    small = [picture(number, 1) for number in range(30)]
    assert min(difference(*pair) for pair in combinations(small, 2)) > 30


def test_a_face_shows_its_two_pictures_in_order():
    face = card_face(10, 20, 4)
    assert (face.shape, face.dtype) == ((87 * 4, 56 * 4, 3), np.uint8)
    assert np.array_equal(face[12:170, 13:211], picture(10, 4))
    assert np.array_equal(face[178:336, 13:211], picture(20, 4))


def test_the_back_is_the_same_either_way_up():
    back = card_back(4)
    assert difference(back, back[::-1, ::-1]) < 0.2 * difference(back, back.mean(axis=(0, 1)))


def test_the_pdf_holds_every_card_on_pages_that_fit_a4_and_letter(tmp_path):
    write_pdf(tmp_path / "cards.pdf")
    pdf = (tmp_path / "cards.pdf").read_bytes()
    page = [float(side) for side in re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", pdf).groups()]
    assert page == pytest.approx([210 / 25.4 * 72, 279 / 25.4 * 72], abs=0.01)
    placed = [int(number) for number in re.findall(r"/D(\d+) Do", "".join(streams(pdf)))]
    assert placed == [*chain(*CARDS), *[30] * 9]
    for number, offset in enumerate(re.findall(rb"(\d{10}) 00000 n", pdf), 1):
        assert pdf[int(offset) :].startswith(b"%d 0 obj" % number)


def test_the_pdf_in_the_repository_is_up_to_date(tmp_path):
    write_pdf(tmp_path / "cards.pdf")
    fresh, kept = (
        np.array(re.findall(r"-?\d+\.?\d*", " ".join(streams(path.read_bytes()))), float)
        for path in (tmp_path / "cards.pdf", PRINTED)
    )
    np.testing.assert_allclose(fresh, kept, atol=0.011)
