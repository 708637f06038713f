"""What is not a deck of two-picture cards is refused, with the reason."""

import cv2
import numpy as np
import pytest
from PIL import Image

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import PoorPhoto, teach_spread
from tests import support
from tests.decks.tables import photograph, spread
from tests.support import across, down
from vision.cards.taught.impostors import what_else
from vision.render.cards.art import Art, place
from vision.render.cards.designs import HEIGHT, WHITE, printed
from vision.render.cards.table import Laid
from vision.render.paint import flat
from vision.render.rng import Rng


def eight_symbols(seed, is_round):
    width, rng = HEIGHT if is_round else 170, Rng(seed)
    canvas = flat(HEIGHT, width, WHITE)
    for spot in (0, *(0.32 * np.exp(2j * np.pi * np.arange(7) / 7))):
        figure = Art().drawing(rng, rng.randint(0, 359))
        place(canvas, figure, width * (0.5 + spot.real), HEIGHT * (0.5 + spot.imag), 0.22 * width)
    if not is_round:
        return printed(canvas)
    alpha = cv2.circle(np.zeros((HEIGHT, HEIGHT), np.uint8), (128, 128), 126, 255, -1, cv2.LINE_AA)
    return np.dstack([printed(canvas), alpha])


@pytest.mark.parametrize(("is_round", "reason"), [(True, "round cards"), (False, "many symbols")])
def test_cards_with_eight_symbols(is_round, reason):
    places = [(x, y) for x in (-11, 0, 11) for y in (-6, 6)]
    cards = [Laid(eight_symbols(n, is_round), x, y, 0) for n, (x, y) in enumerate(places)]
    with pytest.raises(PoorPhoto, match=reason):
        teach_spread(Deck("Ours"), photograph(cards), "a.jpg")


def test_round_cards_whose_edges_are_lost_in_a_pale_cloth():
    rng = Rng(27)
    cards = [
        Laid(eight_symbols(243 + n, True), -11, 12 * n - 6, rng.uniform(0, 360)) for n in (0, 1)
    ]
    with pytest.raises(PoorPhoto, match=r"round cards|many symbols"):
        teach_spread(Deck("Ours"), photograph(cards, -27, tilt=rng.uniform(0, 35)), "a.jpg")


def test_a_board_is_not_taught_as_a_card_with_one_picture(tmp_path):
    board = support.photograph(across(4, 1, "TROUBLE") | down(4, 1, "TOAD"))
    Image.fromarray(board).save(tmp_path / "a.png")
    done = support.tableside("deck", "teach", "Ours", tmp_path / "a.png", "--pictures-per-card", 1)
    assert (done.returncode, "letter tiles" in done.stderr) == (1, True)


def test_a_board_of_tiles():
    board = support.photograph(across(4, 1, "TROUBLE") | down(4, 1, "TOAD"))
    assert what_else(board, []) == "letter tiles or their board"


def test_a_mirrored_spread_teaches_nothing_twice_and_is_read(starter, reader):
    mirrored = np.ascontiguousarray(spread([(1, 2), (3, 4), (5, 6), (7, 8)])[:, ::-1])
    assert teach_spread(starter, mirrored, "a.jpg").new == ()
    pairs = sorted(sorted(card.pictures) for card in reader.read_photo(mirrored))
    assert pairs == [[1, 2], [3, 4], [5, 6], [7, 8]]
