"""Seeded games of Loonacy and Peace, of anything that the page can send, in any order."""

import random
from contextlib import suppress

import msgspec
import pytest

from scorekeeper.cards import commands as shared
from scorekeeper.errors import Refused
from scorekeeper.games.loonacy import commands as classic
from scorekeeper.games.loonacy.seeing import after_seeing
from scorekeeper.games.peace import commands as peace
from scorekeeper.session import history
from scorekeeper.session.disputes import CloseVote, Vote, Withdraw, hearings
from scorekeeper.session.evidence import Evidence, Sighting
from scorekeeper.session.game_session import Undo

PICTURES = -1, 1, 2, 4, 6, 11, 12, 13


class Camera:
    def __init__(self, rng, pile, card):
        evidence = Evidence((Sighting(card, ((0, 0),) * 4, card[: rng.random() < 0.2]),), jpeg=b".")
        raced, gap = rng.random() < 0.3, rng.random() < 0.1
        self.on = lambda session: after_seeing(session, pile, evidence, raced, gap)

    def open_to(self, session, seat):
        return False


def random_command(rng, game, session):
    state, seats = session.log.state, len(session.standing.players)
    seat, other = (rng.randrange(seats + (rng.random() < 0.05)) for _ in range(2))
    card, place = tuple(rng.sample(PICTURES, 2)), rng.randrange(-1, 3)
    move = rng.choice([step.move.id for step in session.log.steps[-5:]] or [0])
    if (hearing := next(hearings(session), None)) and rng.random() < 0.8:
        key = hearing.dispute.challenge.key
        votes = [Vote(key, seat, rng.random() < 0.3)] * 6
        return rng.choice([*votes, CloseVote(key), Withdraw(key)])
    if session.is_over and rng.random() < 0.5:
        return Undo()
    if game == "peace":
        own = [
            *[peace.TurnCard(seat, card)] * 20,
            peace.SwapOwners(move, (seat, other)),
            peace.CountStacks(tuple(rng.randrange(6) for _ in range(seats)), (seat, other)),
            peace.CountPeople(move, card[0], rng.randrange(4)),
            peace.ChallengeCount(move, card[0], rng.randrange(4), by=seat),
        ]
    else:
        pile = rng.randrange(len(state.piles))
        under = [one.card for one in state.piles[pile][-2:]] or [card]
        own = [
            *[classic.LayCard(pile + (rng.random() < 0.05), card, under[0], seat)] * 6,
            *[Camera(rng, pile, rng.choice([card, card, under[0]]))] * 5,
            classic.TakeCardBack(pile, under[-1]),
            classic.Own(move, seat),
            classic.LetStand(move),
            classic.ChallengeFoul(move, by=seat),
            classic.ChallengeOrder(move, by=seat),
        ]
    return rng.choice(
        [
            *own,
            shared.Correct(move, place, card),
            shared.ChallengeCard(move, place, card, by=seat),
            shared.Strike(move),
            shared.Finish(rng.choice([None, (seat,)])),
            Undo(),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["loonacy", "peace"])
def test_any_game_can_be_shown_saved_replayed_and_undone(players, game, seed):
    rng = random.Random(seed)
    players.start(game, ("Ann", "Bob", "Cy", "Di", "Ed")[: 2 + seed % 4])
    opening = players.state
    for _ in range(150):
        command = random_command(rng, game, players.session)
        with suppress(Refused):
            command.open_to(players.session, 0)
            players.do(command)
        assert players.page()
        assert players.page(0)
    before, story = players.session, players.story
    assert len(story) > 3

    players.restart()
    after, saved = players.session, players.manager.saved(players.manager.snapshot.game_id)
    assert (after.log.state, after.notes, players.story) == (before.log.state, before.notes, story)
    assert after.disputes == before.disputes
    assert len(msgspec.json.decode(history.as_json(saved))["turns"]) == len(story)
    while players.session.undoable:
        players.do(Undo())
    assert players.state == opening
