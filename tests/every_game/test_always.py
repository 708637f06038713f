"""What holds in every game, through random play with Undo."""

from itertools import islice
from random import Random

import msgspec
import pytest

from scorekeeper.cards.indexed.commands import Act
from scorekeeper.layouts.board.moving import Done
from scorekeeper.session.game_session import Undo
from tests.card_games.support import offers_on
from tests.every_game.test_random_play import GAMES, make, started
from tests.house.support import HOUSE_GAMES


def authors(players):
    session = players.session
    lines = ((step.move.id, session.line(step)) for step in session.log.steps)
    return {move: line.seat for move, line in lines if line}


@pytest.mark.parametrize("name", GAMES)
def test_a_move_changes_no_earlier_author_and_undo_restores_the_standing(players, name):
    rng = Random(7)
    bot = started(players, name, rng)
    for seat, deed in islice(bot.play(rng, players), 25):
        before, known = players.session, authors(players)
        make(players, seat, deed)
        # Lingo's typed tiles are undone with their turn, and the bot would not type them again.
        is_repeatable = not isinstance(deed, Done)
        if (
            is_repeatable
            and rng.random() < 0.4
            and len(players.session.log.entries) > len(before.log.entries)
        ):
            make(players, None, Undo())
            assert (players.session.standing, authors(players)) == (before.standing, known)
            make(players, seat, deed)
        assert all(known.get(move, author) == author for move, author in authors(players).items())
        if players.session.standing.winners is not None:
            break
    assert len(players.session.log.steps) > 1


@pytest.mark.parametrize("name", HOUSE_GAMES)
def test_no_button_on_a_phone_makes_a_move_as_another_seat(players, name):
    rng, seen = Random(7), 0
    bot = started(players, name, rng)
    for mover, deed in islice(bot.play(rng, players), 15):
        session, any_command = players.session, players.manager.snapshot.spec.any_command
        if session.is_over:
            break
        for seat in session.standing.seated:
            for offer in offers_on(players.page(seat)):
                command = msgspec.convert(offer["deed"], any_command).as_seat(session, seat)
                if isinstance(command, Act):
                    action, seen = command.action(session), seen + 1
                    may_be = (seat,) if isinstance(action, session.from_hand) else (seat, None)
                    assert getattr(action, "seat", None) in may_be
        make(players, mover, deed)
    assert seen
