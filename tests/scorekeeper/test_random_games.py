"""Seeded games of anything that the page can send, in any order."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from referee.lingo.actions import PlayAt
from referee.lingo.settings import Settings
from scorekeeper.disputes import CloseVote, Vote, Withdraw, hearings
from scorekeeper.errors import Refused
from scorekeeper.history import told
from scorekeeper.lingo.commands import amending, challenging, ending, moving, seating, theming
from scorekeeper.lingo.turns import lays, turn_of
from scorekeeper.sitting import Undo
from tests.support import open_table


def random_settings(dice):
    return Settings(
        ("Ann", "Bob", "Cy", "Di")[: dice.randint(2, 4)],
        tuple(f"theme {n}" for n in range(dice.choice([0, 400]))),
        theme_points=dice.randint(1, 3),
        tiles=dice.choice([34, 50, 100]),
        improv=dice.random() < 0.3,
        stacking=dice.random() < 0.5,
        challenge_costs_turn=dice.random() < 0.5,
    )


def random_command(dice, sitting):
    state = sitting.log.state
    seat = dice.randrange(len(state.players))
    square, way = (dice.randrange(4, 11), dice.randrange(4, 11)), dice.choice(["across", "down"])
    step = dice.choice(sitting.log.steps[-6:] or [None])
    turn = step.move.id if step else 0
    runs = [play.run for t in step.verdict.state.turns[-1:] for play in t.plays] if step else []
    run = dice.choice(runs or [None])
    play = PlayAt(run.squares[0], run.direction) if run else PlayAt(square, way)
    if (hearing := next(iter(hearings(sitting)), None)) and dice.random() < 0.8:
        key = hearing.dispute.challenge.key
        return dice.choice(
            [*[Vote(key, seat, dice.random() < 0.3)] * 6, CloseVote(key), Withdraw(key)]
        )
    if state.ending and dice.random() < 0.5:
        return dice.choice([ending.PlayOn(), ending.Finish(), Undo()])
    return dice.choice(
        [
            *[moving.TypeWord(square, way, dice.choice(["A", "AA", "AA*", "AAAA"])), moving.Done()]
            * 7,
            moving.PassTurn(exchange=dice.random() < 0.5),
            moving.Stack(square, "B"),
            moving.Lifted(),
            amending.Correct(square, dice.choice("B."), turn),
            amending.Give(seat, dice.choice([turn, None])),
            amending.Join(turn),
            amending.Split(turn, frozenset({play.square})),
            amending.Remove(turn),
            theming.NewTheme(seat),
            *[theming.MarkPlay(turn, play, dice.random() < 0.8)] * 2,
            theming.ReadAs(turn, play, run.word.replace("*", "S") if run else ""),
            challenging.ChallengeWord(turn, play),
            challenging.ChallengeClaim(turn, play),
            challenging.ChallengeFoul(turn),
            challenging.ChallengeReading(turn, play.square, dice.choice("C.")),
            seating.DrawLetter(seat, dice.choice("AZ*")),
            dice.choice([seating.Arrive(dice.choice(["Ann", "Ed"])), seating.Leave(seat)]),
            dice.choice([ending.Stop(), ending.NoPlayLeft(len(state.turns))]),
            Undo(),
        ]
    )


def check_the_books(sitting):
    state = sitting.log.state
    laid = [step for step, lay in lays(sitting.log) if not lay.went_back]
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
    if not any(lay.theme for _, lay in lays(sitting.log)):
        themes = [turn.theme for turn in state.turns if turn.theme and not turn.struck]
        assert len(themes) == len(set(themes))


def undoable_part(state):
    """Undo does not give back a theme that the table has seen."""
    passes_unthemed = tuple(turn if turn.tiles else turn.seat for turn in state.turns)
    return replace(state, themes=None, turns=passes_unthemed)


@pytest.mark.parametrize("seed", range(24))
def test_the_books_balance_a_replay_agrees_and_undo_retraces_every_state(players, home, seed):
    dice = random.Random(seed)
    players.table.start(random_settings(dice))
    states = [undoable_part(players.state)]
    for _ in range(200):
        command, logged = random_command(dice, players.sitting), len(players.sitting.log.entries)
        with suppress(Refused):
            players.do(command)
        if len(players.sitting.log.entries) > logged:
            if isinstance(command, Undo):
                states.pop()
            else:
                states.append(undoable_part(players.state))
        assert undoable_part(players.state) == states[-1]
        check_the_books(players.sitting)
    assert len(states) > 10

    live = players.sitting
    players.table.close()
    players.table = open_table(home)
    replayed = players.sitting
    assert (replayed.log.state, replayed.notes) == (live.log.state, live.notes)
    assert (replayed.disputes, replayed.log.rulings) == (live.disputes, live.log.rulings)
    assert [item.scores for item in told(replayed) if item.scores][-1] == live.log.state.totals

    while len(states) > 1:
        logged = len(players.sitting.log.entries)
        players.do(Undo())
        if len(players.sitting.log.entries) > logged:  # Typed tiles are undone first, unlogged.
            states.pop()
        assert undoable_part(players.state) == states[-1]
    players.table.close()
