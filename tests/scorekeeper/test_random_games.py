"""Seeded games of anything that the page can send, in any order."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from referee.games.lingo.actions import PlayAt
from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.commands import challenging, ending, seating, theming
from scorekeeper.games.lingo.turns import lays, turn_of
from scorekeeper.layouts.board import amending, counting, moving
from scorekeeper.layouts.board.challenging import ChallengeFoul, ChallengeReading
from scorekeeper.session.disputes import CloseVote, Vote, Withdraw, hearings
from scorekeeper.session.game_session import Undo
from scorekeeper.session.history import told
from tests.support import open_manager


def random_settings(rng):
    return Settings(
        ("Ann", "Bob", "Cy", "Di")[: rng.randint(2, 4)],
        tuple(f"theme {n}" for n in range(rng.choice([0, 400]))),
        theme_points=rng.randint(1, 3),
        tiles=rng.choice([34, 50, 100]),
        improv=rng.random() < 0.3,
        stacking=rng.random() < 0.5,
        challenge_costs_turn=rng.random() < 0.5,
    )


def random_command(rng, session):
    state = session.log.state
    seat = rng.randrange(len(state.players))
    square, way = (rng.randrange(4, 11), rng.randrange(4, 11)), rng.choice(["across", "down"])
    step = rng.choice(session.log.steps[-6:] or [None])
    turn = step.move.id if step else 0
    runs = [play.run for t in step.verdict.state.turns[-1:] for play in t.plays] if step else []
    run = rng.choice(runs or [None])
    play = PlayAt(run.squares[0], run.direction) if run else PlayAt(square, way)
    if (hearing := next(iter(hearings(session)), None)) and rng.random() < 0.8:
        key = hearing.dispute.challenge.key
        return rng.choice(
            [*[Vote(key, seat, rng.random() < 0.3)] * 6, CloseVote(key), Withdraw(key)]
        )
    if state.ending and rng.random() < 0.5:
        return rng.choice([counting.PlayOn(), ending.Finish(), Undo()])
    return rng.choice(
        [
            *[moving.TypeWord(square, way, rng.choice(["A", "AA", "AA*", "AAAA"])), moving.Done()]
            * 7,
            moving.PassTurn(exchange=rng.random() < 0.5),
            moving.Stack(square, "B"),
            moving.Lifted(),
            amending.Correct(square, rng.choice("B."), turn),
            amending.Give(seat, rng.choice([turn, None])),
            amending.Join(turn),
            amending.Split(turn, frozenset({play.square})),
            amending.Remove(turn),
            theming.NewTheme(seat),
            *[theming.MarkPlay(turn, play, rng.random() < 0.8)] * 2,
            theming.ReadAs(turn, play, run.word.replace("*", "S") if run else ""),
            challenging.ChallengeWord(turn, play),
            challenging.ChallengeClaim(turn, play),
            ChallengeFoul(turn),
            ChallengeReading(turn, play.square, rng.choice("C.")),
            seating.DrawLetter(seat, rng.choice("AZ*")),
            rng.choice([seating.Arrive(rng.choice(["Ann", "Ed"])), seating.Leave(seat)]),
            rng.choice([counting.Stop(), counting.NoPlayLeft(len(state.turns))]),
            Undo(),
        ]
    )


def check_the_books(session):
    state = session.log.state
    laid = [step for step, lay in lays(session.log) if not lay.went_back]
    on_board = sum(len(turn_of(step).tiles) for step in laid)
    # Typing can put down tiles that neither the rack nor the bag had.
    to_hand = [s.before.stock.bag + s.before.stock.racks[turn_of(s).seat] for s in laid]
    conjured = sum(max(0, len(turn_of(s).tiles) - n) for s, n in zip(laid, to_hand, strict=True))
    assert state.stock.bag + sum(state.stock.racks) + on_board == state.settings.tiles + conjured
    assert state.stock.bag >= 0
    assert all(0 <= rack <= 7 for rack in state.stock.racks)
    for seat, total in enumerate(state.totals):
        earned = sum(turn.score for turn in state.turns if turn.seat == seat)
        assert total == earned - (state.left[seat] if state.left else 0)
    if not any(lay.theme for _, lay in lays(session.log)):
        themes = [turn.theme for turn in state.turns if turn.theme and not turn.struck]
        assert len(themes) == len(set(themes))


def undoable_part(state):
    """Undo does not give back a theme that the table has seen."""
    passes_unthemed = tuple(turn if turn.tiles else turn.seat for turn in state.turns)
    return replace(state, themes=None, turns=passes_unthemed)


@pytest.mark.parametrize("seed", range(24))
def test_the_books_balance_a_replay_agrees_and_undo_retraces_every_state(players, home, seed):
    rng = random.Random(seed)
    players.manager.start(random_settings(rng))
    states = [undoable_part(players.state)]
    for _ in range(200):
        command, logged = random_command(rng, players.session), len(players.session.log.entries)
        with suppress(Refused):
            players.do(command)
        if len(players.session.log.entries) > logged:
            if isinstance(command, Undo):
                states.pop()
            else:
                states.append(undoable_part(players.state))
        assert undoable_part(players.state) == states[-1]
        check_the_books(players.session)
    assert len(states) > 10

    live = players.session
    players.manager.close()
    players.manager = open_manager(home)
    replayed = players.session
    assert (replayed.log.state, replayed.notes) == (live.log.state, live.notes)
    assert (replayed.disputes, replayed.log.rulings) == (live.disputes, live.log.rulings)
    assert [item.scores for item in told(replayed) if item.scores][-1] == live.log.state.totals

    while len(states) > 1:
        logged = len(players.session.log.entries)
        players.do(Undo())
        if len(players.session.log.entries) > logged:  # Typed tiles are undone first, unlogged.
            states.pop()
        assert undoable_part(players.state) == states[-1]
    players.manager.close()
