"""Pictures that differ only in their colours, or in one detail."""

import pytest

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import teach_spread
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.cards.tricky import LookAlikes

DESIGN, TABLE = LookAlikes(-4, 8), CardTable(CardSetting(-4, 40, wear=0.1))


def spread(first):
    cards = [Laid(DESIGN.face(first + n, first + n + 1), 4 * n - 12, 0) for n in range(0, 8, 2)]
    return TABLE.photograph(cards).picture


@pytest.fixture(scope="module")
def originals():
    return teach_spread(Deck("Ours"), spread(0), "It").deck


def test_an_untaught_look_alike_is_not_given_its_twins_name(originals):
    def named(picture):
        cards = originals.reader().read_photo(picture)
        return [id for card in cards for id in card.pictures if id is not None]

    assert len(named(spread(0))) == 8
    assert named(spread(8)) == []


def test_look_alikes_are_taught_as_pictures_of_their_own(originals):
    assert len(teach_spread(originals, spread(8), "It").deck.pictures) == 16
