"""Seeded games of anything that the page can send, in any order."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.errors import Refused
from scorekeeper.games.crossword import exporting, gcg, importing
from scorekeeper.layouts.board.moving import Done, TypeWord
from scorekeeper.session.game_session import Undo
from scorekeeper.words.lists import BUILT_IN
from tests.card_games.support import offers_on
from tests.every_game.pressing import answered, corrections
from webui.present.past import rehearse


def any_commands(rng, players):
    page = players.page(rng.choice([None, None, 1]))
    square, way = (rng.randrange(5, 10), rng.randrange(5, 10)), rng.choice(["across", "down"])
    word = [TypeWord(square, way, rng.choice(["AT", "E", "*A", "TEA"])), Done()]
    buttons = [offers_on(page["now"]), offers_on(page), offers_on(page["history"]["items"][:2])]
    presses = [[answered(rng, players, page, rng.choice(some))] for some in buttons if some]
    fixes = corrections(rng, players, page)
    return rng.choice([word, word, [Undo()], rng.sample(fixes, bool(fixes)), *presses, *presses])


@pytest.mark.parametrize("seed", range(9))
def test_totals_add_up_and_the_game_can_always_be_shown_saved_and_exported(players, seed):
    rng, cost = Random(seed), ("nothing", "turn", "points")[seed % 3]
    players.begin(2 + seed // 3, failed_challenge=cost, word_list=BUILT_IN, word_hints=True)
    for _ in range(120):
        with suppress(Refused):
            players.do(*any_commands(rng, players))
            players.vote(rng.random() < 0.5)
        try:
            data = exporting.written(players.session)
        except Refused as error:
            refusal = str(error)
            assert "cannot hold turn" in refusal
            continue
        game = importing.replayed(gcg.parsed(data), players.state.edition)
        assert sum(line.move.points for line in game.lines) == sum(players.totals)
        assert game.disagreements == []
    live = players.state
    assert live.turns
    players.restart()
    assert players.state == live
    rehearse(players.manager.saved(players.manager.snapshot.game_id))
