"""What holds in every game, through random play, Undo and amendments."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from referee.core.cards import UNKNOWN
from referee.core.game import Impossible
from referee.core.picture_cards import UNSEEN
from scorekeeper.cards.commands import Finish, Identify, Strike
from scorekeeper.cards.indexed.commands import Act
from scorekeeper.cards.table import CardsTable
from scorekeeper.layouts.board.amending import Correct, Give, Remove
from scorekeeper.layouts.board.moving import Done
from scorekeeper.layouts.board.table import TilesTable
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.game_session import Undo
from tests.card_games.support import offers_on
from tests.every_game.pressing import answered, corrections, outcome
from tests.every_game.test_random_play import GAMES, WITH_SECRETS, astray, make, started

every_game = pytest.mark.parametrize("name", GAMES)


def moments(players, name, moves=16, every=2):
    """Yields the generator and the bot between a bot's moves, for as long as the game is on."""
    rng = Random(7)
    bot = started(players, name, rng)
    for number, (seat, deed) in enumerate(islice(bot.play(rng, players), moves)):
        if players.session.log.standing.winners is not None:
            return
        if number % every == 0:
            yield rng, bot
        make(players, seat, deed)


def presses(rng, players, seat, history=False):
    """Each button that a viewer has, with the command that one press of it sends."""
    page = players.page(seat)
    offers = offers_on(page["history"]["items"] if history else page)
    return [(offer, answered(rng, players, page, offer)) for offer in offers]


def viewers(players):
    return None, *players.session.standing.seated[:3]


def authors(session):
    if isinstance(session.table, CardsTable):
        return {step.move.id: session.table.author(step) for step in session.log.steps}
    lines = ((step.move.id, session.table.line(step)) for step in session.log.steps)
    return {move: line.seat for move, line in lines if line}


def drifted(before, after, but=None):
    """The moves that two sessions give to different players."""
    was, now = authors(before), authors(after)
    both = was.keys() & now.keys() - {but}
    return [move for move in both if None not in (was[move], now[move]) and was[move] != now[move]]


@every_game
def test_a_game_extends_one_class_at_most(players, name):
    started(players, name, Random(7))
    table = type(players.session.table)
    assert table is TilesTable or table.__bases__ == (CardsTable,)


@every_game
def test_a_move_changes_no_earlier_author_and_undo_restores_the_standing(players, name):
    rng = Random(7)
    bot = started(players, name, rng)
    for seat, deed in islice(bot.play(rng, players), 25):
        before = players.session
        make(players, seat, deed)
        is_logged = len(players.session.log.entries) > len(before.log.entries)
        # Typed tiles are undone with their turn, and the bot would not type them again.
        if is_logged and not isinstance(deed, Done) and rng.random() < 0.4:
            make(players, None, Undo())
            assert players.session.standing == before.standing
            assert authors(players.session) == authors(before)
            make(players, seat, deed)
        assert not drifted(before, players.session)
        if players.session.standing.winners is not None:
            break
    assert len(players.session.log.steps) > 1


@every_game
def test_amending_a_move_changes_the_author_of_no_other(players, name):
    taken = 0
    for rng, _ in moments(players, name, moves=10, every=3):
        before, buttons = players.session, presses(rng, players, None, history=True)
        amendments = [command for offer, command in buttons if not offer["confirm"]]
        for command in *amendments, *corrections(rng, players, players.page()):
            move = getattr(command, "move", None)
            # The other amendments say who had which turn, and so does an answer to a doubt.
            is_plain = isinstance(command, Strike | Identify | Remove | Correct)
            if move and before.table.cards.is_doubted(before.log.step(move)):
                continue
            if is_plain and (after := outcome(players, None, command)):
                taken += 1
                assert not drifted(before, after, but=move), command
    assert taken or not players.session.table.amendable


@every_game
def test_a_phone_acts_as_its_own_seat(players, name):
    seen = 0
    for rng, _ in moments(players, name):
        session = players.session
        for seat in session.standing.seated:
            for _, command in presses(rng, players, seat):
                if not command.open_to(session, seat):  # An answer named another player.
                    continue
                meant, seen = command.as_seat(session, seat), seen + 1
                deed = meant.action(session) if isinstance(meant, Act) else meant
                is_from_hand = isinstance(deed, getattr(session.table, "from_hand", ()))
                assert getattr(deed, "seat", None) in ((seat,) if is_from_hand else (seat, None))
    assert seen


@every_game
def test_a_late_tap_is_dropped_unless_it_cannot_conflict(players, name):
    earlier, late = {}, 0
    for rng, _ in moments(players, name, every=1):
        now = players.manager.snapshot.revision
        for seat, (revision, commands) in earlier.items():
            for command in commands if revision != now else ():
                taken, late = outcome(players, seat, command, revision), late + 1
                is_due = command.timeless and outcome(players, seat, command) is not None
                assert (taken is not None) == is_due, command
                assert outcome(players, seat, command, "0.0.0") is None
        earlier = {s: (now, [c for _, c in presses(rng, players, s)]) for s in viewers(players)}
    assert late


@every_game
def test_no_button_loses_a_piece_or_counts_one_that_does_not_exist(players, name):
    taken = 0
    for rng, bot in moments(players, name):
        for _, command in presses(rng, players, None):
            if after := outcome(players, None, command):
                taken += 1
                assert min(after.log.standing.scores or [0]) >= 0, command
                if not hasattr(bot, "astray"):  # A bot's own count knows nothing of recounts.
                    assert astray(bot, after.log.game, after.log.state) == 0, command
    assert taken


@pytest.mark.parametrize(
    "name", [name for name in GAMES if name not in ("crossword", "lingo", "mafia")]
)
def test_an_unread_card_is_shown_as_such_and_is_no_foul(players, name):
    rng, unread = Random(7), 0
    bot = started(players, name, rng)
    for seat, deed in islice(bot.play(rng, players), 60):
        before = players.session
        make(players, seat, deed)
        step, spec = players.session.log.steps[-1], players.manager.snapshot.spec
        cards = before.table.cards_shown(step.move.action)
        if cards and not step.verdict.fouls and step.move.id not in before.log.made_in:
            blank = UNKNOWN if isinstance(cards[0], str) else UNSEEN
            action = before.table.with_cards(step.move.action, (*cards[:-1], blank))
            with suppress(Impossible):
                seen = before.having_seen("the card", [action], Evidence(jpeg=b"."))
                after, unread = spec.completed(before, seen), unread + 1
                assert blank in after.table.group_of(after.log.steps[-1]).cards
                assert not after.table.fouls(after.log.steps[-1])
                assert after.standing.winners in (None, players.session.standing.winners)
        if players.session.is_over:
            break
    assert unread


@every_game
def test_a_phones_amendment_of_anothers_score_is_announced(players, name):
    for rng, _ in moments(players, name, every=5):
        before, seat = players.session, players.session.standing.seated[-1]
        amendments = [command for _, command in presses(rng, players, seat, history=True)]
        for command in *amendments, *corrections(rng, players, players.page(seat)):
            if after := outcome(players, seat, command):
                scores = zip(before.standing.scores or (), after.standing.scores or (), strict=True)
                changed = [n for n, (was, now) in enumerate(scores) if was != now and n != seat]
                assert not changed or len(after.log.notices) > len(before.log.notices), command
    assert players.session.log.steps


@pytest.mark.parametrize("name", sorted(WITH_SECRETS - {"lingo"}))
def test_undoing_a_move_that_told_the_table_a_secret_is_announced(players, name):
    rng, telling = Random(0), 0
    bot = started(players, name, rng)
    game = players.session.log.game
    for seat, deed in islice(bot.play(rng, players), 300):
        make(players, seat, deed)
        step, session = players.session.log.steps[-1], players.session
        with suppress(Impossible):
            # It told a secret if, with other secrets, the table would have seen something else.
            otherwise = game.apply(bot.disguised(rng, step.before, None), step.move.action).state
            tells = game.view(otherwise, None) != game.view(session.log.state, None)
            if tells or session.table.take_back_notice(step):
                telling += 1
                assert len(outcome(players, None, Undo()).log.notices) > len(session.log.notices)
        if session.is_over:
            break
    assert telling


def test_so_is_a_theme_that_was_shown_by_mistake(players):
    for _ in moments(players, "lingo", moves=6):
        if turn := players.session.table.last_lay:
            other = players.state.mover
            players.do(Give(other, turn.move.id), Undo())
            assert "theme, so they have a new one" in players.session.log.notices[-1].text
            return
    pytest.fail("No turn was played.")


@every_game
def test_a_button_keeps_its_meaning_and_one_that_gives_up_the_game_asks_first(players, name):
    meanings = {}
    for rng, _ in moments(players, name):
        for seat in viewers(players):
            page = players.page(seat)
            for offer in offers_on(page["now"]["offers"]):
                command = answered(rng, players, page, offer)
                kind = type(command), getattr(command, "kind", None)
                place = seat, page["now"]["title"], offer["label"]
                assert meanings.setdefault(place, kind) == kind
                after = outcome(players, seat, command)
                is_lost = after is not None and after.standing.winners == ()
                if isinstance(command, Finish) or is_lost:
                    assert offer["confirm"] or offer["asks"], offer["label"]
    assert meanings
