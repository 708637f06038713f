"""Telling a round of drawing from one hand at the draw pile."""

from itertools import chain

import pytest

from benchmarks.filmed.script import Start, card_table
from benchmarks.filmed.watching import Referee, table
from referee.games.loonacy.rules import Draw, Land
from scorekeeper.decks.store import STARTER
from vision.render.cards.film import CardFilm, Reach
from vision.render.cards.table import CardTable, Laid
from vision.render.living_room import LivingRoom
from vision.render.rng import Rng
from vision.render.starter.deck import CARDS
from vision.render.starter.render import card_back, card_face


@pytest.mark.parametrize(("pause", "moves"), [(0.3, [Land]), (4, [Land, Draw])])
def test_the_dealer_tidying_the_pile_is_no_draw_but_a_stuck_player_is(pause, moves):
    back, start = Laid(card_back(4), 0, -8, 90), Start("loonacy", 5, {"deck": STARTER})
    film = CardFilm(CardTable(card_table(Rng(1))), [back])
    dealing = film.play(Reach(Laid(card_face(*CARDS[0], 4), 0, 5), 90))
    frames = film.wait(1), dealing, film.wait(pause), film.draw(back, 270), film.wait(1)
    with table(start) as manager:
        referee = Referee(manager, start, LivingRoom(1))
        for frame in chain(*frames):
            referee.see(frame)
        assert [type(step.move.action) for step in referee.session.log.steps] == moves
