"""Seeded games of Loonacy and Peace, of anything that the page can send, in any order."""

import random
from contextlib import suppress

import msgspec
import pytest

from scorekeeper import history
from scorekeeper.disputes import CloseVote, Vote, Withdraw, hearings
from scorekeeper.errors import Refused
from scorekeeper.evidence import Evidence, Sighting
from scorekeeper.loonacy import commands as shared
from scorekeeper.loonacy.classic import commands as classic
from scorekeeper.loonacy.classic.seeing import after_seeing
from scorekeeper.loonacy.peace import commands as peace
from scorekeeper.sitting import Undo
from webui.present import PAGES
from webui.present.viewer import Viewer

PICTURES = -1, 1, 2, 4, 6, 11, 12, 13


class Camera:
    def __init__(self, dice, pile, card):
        evidence = Evidence(
            (Sighting(card, ((0, 0),) * 4, card[: dice.random() < 0.2]),), jpeg=b"."
        )
        raced, gap = dice.random() < 0.3, dice.random() < 0.1
        self.on = lambda sitting: after_seeing(sitting, pile, evidence, raced, gap)

    def open_to(self, sitting, seat):
        return False


def random_command(dice, game, sitting):
    state, seats = sitting.log.state, len(sitting.standing.players)
    seat, other = (dice.randrange(seats + (dice.random() < 0.05)) for _ in range(2))
    card, place = tuple(dice.sample(PICTURES, 2)), dice.randrange(-1, 3)
    move = dice.choice([step.move.id for step in sitting.log.steps[-5:]] or [0])
    if (hearing := next(hearings(sitting), None)) and dice.random() < 0.8:
        key = hearing.dispute.challenge.key
        votes = [Vote(key, seat, dice.random() < 0.3)] * 6
        return dice.choice([*votes, CloseVote(key), Withdraw(key)])
    if sitting.is_over and dice.random() < 0.5:
        return Undo()
    if game == "peace":
        own = [
            *[peace.TurnCard(seat, card)] * 20,
            peace.SwapOwners(move, (seat, other)),
            peace.CountStacks(tuple(dice.randrange(6) for _ in range(seats)), (seat, other)),
            peace.CountPeople(move, card[0], dice.randrange(4)),
            peace.ChallengeCount(move, card[0], dice.randrange(4), by=seat),
        ]
    else:
        pile = dice.randrange(len(state.piles))
        under = [one.card for one in state.piles[pile][-2:]] or [card]
        own = [
            *[classic.LayCard(pile + (dice.random() < 0.05), card, under[0], seat)] * 6,
            *[Camera(dice, pile, dice.choice([card, card, under[0]]))] * 5,
            classic.TakeCardBack(pile, under[-1]),
            classic.Own(move, seat),
            classic.LetStand(move),
            classic.ChallengeFoul(move, by=seat),
            classic.ChallengeOrder(move, by=seat),
        ]
    return dice.choice(
        [
            *own,
            shared.Correct(move, place, card),
            shared.ChallengeCard(move, place, card, by=seat),
            shared.Strike(move),
            shared.Finish(dice.choice([None, (seat,)])),
            Undo(),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["loonacy", "peace"])
def test_any_game_can_be_shown_saved_replayed_and_undone(players, game, seed):
    dice = random.Random(seed)
    players.start(game, ("Ann", "Bob", "Cy", "Di", "Ed")[: 2 + seed % 4])
    opening = players.state
    for _ in range(150):
        command = random_command(dice, game, players.sitting)
        with suppress(Refused):
            command.open_to(players.sitting, 0)
            players.do(command)
        assert msgspec.json.encode(PAGES[game].present(players.sitting, Viewer(True, None, set())))
    before, story = players.sitting, players.story
    assert len(story) > 3

    players.restart()
    after, saved = players.sitting, players.table.saved(players.table.snapshot.game_id)
    assert (after.log.state, after.notes, players.story) == (before.log.state, before.notes, story)
    assert after.disputes == before.disputes
    assert len(msgspec.json.decode(history.as_json(saved))["turns"]) == len(story)
    while players.sitting.undoable:
        players.do(Undo())
    assert players.state == opening
