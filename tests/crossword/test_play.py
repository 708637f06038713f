import msgspec
import pytest

from referee.core.edition import Edition, Letter
from scorekeeper.errors import Refused
from scorekeeper.games.crossword.commands import Finish, ShowRack
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.layouts.board.counting import Recount, Stop
from scorekeeper.layouts.board.moving import PassTurn, Resize
from scorekeeper.session.disputes import Vote, hearings
from scorekeeper.session.game_session import Undo
from scorekeeper.words.editions import built_in
from scorekeeper.words.lists import BUILT_IN
from tests.card_games.support import offers_on

X = "\N{MULTIPLICATION SIGN}"


def sums(players):
    return [row["note"] or row["text"] for row in players.moves[0]["rows"]]


def challenge(players, by):
    (offer, *_) = offers_on(players.page(by)["history"]["items"][0]["offers"])
    players.tap(by, msgspec.convert(offer["deed"], players.manager.snapshot.spec.any_command))
    return next(hearings(players.session)).case


def test_the_shipped_sets_are_whole():
    sizes = {code: edition.tiles.total() for code, edition in built_in().items()}
    assert sizes == {"en": 100, "de": 102, "es": 100, "fr": 102, "it": 120, "nl": 102, "pl": 100}
    for edition in built_in().values():
        edition.check()
        assert ["".join(edition.board).count(kind) for kind in "TDtd"] == [8, 17, 12, 24]


def test_a_premium_counts_once_under_a_new_tile_and_for_both_its_words(players):
    assert players.begin().play(7, 7, "across", "QUIZ") == 44
    assert sums(players) == [f"(10 + 1 + 1 + 10) {X} 2 = 44"]
    assert players.play(8, 7, "across", "AX") == 45
    assert sums(players) == [
        f"1 + 8{X}2 = 17",
        "10 + 1 = 11",
        f"1 + 8{X}2 = 17",
        "AX 17 + QA 11 + UX 17 = 45",
    ]


def test_word_premiums_multiply_and_seven_tiles_add_fifty(players):
    assert players.begin().play(7, 7, "down", "STATION") == 2 * 8 + 50
    assert players.play(10, 4, "across", "RESTORE") == 2 * 2 * 7


@pytest.mark.parametrize(
    ("row", "word", "fouls"),
    [(6, "CAT", ["first-square"]), (7, "A", ["first-square"]), (7, "ZZ", ["too-many"])],
)
def test_a_foul_is_named_and_its_tiles_stay(players, row, word, fouls):
    players.begin().play(row, 7, "across", word)
    assert (players.fouls, len(players.state.board.letters)) == (fouls, len(word))


def test_a_blank_scores_at_once_and_is_named_with_one_tap_by_its_player(players):
    assert players.begin().play(7, 7, "across", "*AT") == 4
    assert players.page(1)["questions"] == []
    players.press("C", seat=0)
    assert (players.page()["questions"], players.totals) == ([], (4, 0))
    assert players.play(6, 7, "down", "ACE") == 2
    assert players.story == ["Ann played cAT", "Bob played AcE"]


def test_an_accent_has_its_value_and_a_letter_that_the_set_lacks_is_refused(players):
    assert players.begin(edition="de").play(7, 7, "across", "bär") == 20
    with pytest.raises(Refused, match="German set has no Ñ"):
        players.do(Correct((7, 8), "ñ"))
    with pytest.raises(Refused, match="edition's board"):
        players.do(Resize((9, 9)))


def test_a_tile_of_two_letters_is_typed_corrected_and_played_through(players):
    assert players.begin(edition="es").play(7, 7, "across", "CAL") == 10
    players.do(Correct((7, 7), "ch"))
    assert players.totals == (14, 0)
    assert players.play(6, 7, "down", "OCHO") == 7
    assert players.play(7, 9, "down", "LORRO") == 1 + 1 + 3 * 8 + 1
    assert (
        players.session.table.line(players.session.log.steps[0]).exhibit.diagram.rows[7][7] == "CH"
    )


def test_an_exchange_needs_seven_in_the_bag(players):
    players.begin().do(Recount(7 - 86), PassTurn(exchange=True), Recount(-1))
    with pytest.raises(Refused, match="too few"):
        players.do(PassTurn(exchange=True))


def test_a_word_that_the_list_lacks_comes_off_on_a_tie_and_the_turn_is_lost(players):
    players.begin(word_list=BUILT_IN).play(7, 7, "across", "ZQ")
    assert not players.moves[0]["rows"][0]["remarks"]
    assert challenge(players, 1).opinion == f"{BUILT_IN} lacks ZQ."
    key = players.session.disputes[0].challenge.key
    players.do(Vote(key, 0, False), Vote(key, 1, True))
    assert (players.totals, players.state.mover, players.state.board.letters) == ((0, 0), 1, {})
    assert players.state.stock.bag == 86


def test_the_table_can_overrule_the_list_and_a_hint_changes_nothing(players):
    players.begin(word_list=BUILT_IN, word_hints=True).play(7, 7, "across", "QI")
    assert players.moves[0]["rows"][0]["remarks"] == [f"Not in {BUILT_IN}."]
    challenge(players, 1)
    players.vote(False)
    assert players.totals == (22, 0)


@pytest.mark.parametrize(
    ("cost", "totals", "mover"),
    [("nothing", (10, 0), 1), ("points", (15, 0), 1), ("turn", (10, 0), 0)],
)
def test_what_a_failed_challenge_costs_is_one_step_of_undo(players, cost, totals, mover):
    players.begin(failed_challenge=cost).play(7, 7, "across", "CAT")
    assert "look it up" in challenge(players, 1).opinion
    players.vote(True)
    assert (players.totals, players.state.mover) == (totals, mover)
    players.do(Undo())
    assert (players.totals, players.state.mover) == ((10, 0), 1)


def test_a_later_challenger_misses_their_turn_when_it_comes(players):
    players.begin(3, failed_challenge="turn").play(7, 7, "across", "CAT")
    challenge(players, 2)
    players.vote(True)
    players.play(7, 7, "down", "COW")
    assert (players.story[-1], players.state.mover) == ("Cy missed a turn", 0)


def test_a_challenge_waits_for_the_blank_and_lapses_with_a_correction(players):
    players.begin(word_list=BUILT_IN).play(7, 7, "across", "*AT")
    with pytest.raises(Refused, match="blank stands for"):
        challenge(players, 1)
    players.press("C")
    assert challenge(players, 1).opinion == f"{BUILT_IN} has CAT."
    players.do(Correct((7, 9), "B"))
    assert players.session.disputes == ()


@pytest.mark.parametrize(("doubles", "totals"), [(False, (31, -11, -10)), (True, (52, 0, 0))])
def test_both_ways_of_settling_racks(players, doubles, totals):
    players.begin(3, doubles_racks=doubles).play(7, 7, "across", "CAT")
    players.do(Stop(), ShowRack(0, ""), ShowRack(1, "qe?"))
    with pytest.raises(Refused, match="each rack"):
        players.do(Finish())
    with pytest.raises(Refused, match="No other Q"):
        players.do(ShowRack(2, "Q"))
    players.do(ShowRack(2, "Z"), Finish())
    assert (players.totals, players.session.standing.winners) == (totals, (0,))


def test_six_scoreless_turns_end_it_and_each_loses_their_rack(players):
    players.begin(doubles_racks=True).do(*[PassTurn()] * 4, PassTurn(exchange=True))
    assert not players.state.ending
    players.do(PassTurn(), ShowRack(0, "K"), ShowRack(1, "DB"), Finish())
    assert (players.totals, players.session.standing.winners) == ((-5, -5), (0, 1))


def test_the_last_rack_follows_from_the_unseen_tiles(players):
    letters = Letter("A", 21, 1), Letter("Z", 7, 10)
    players.library.editions.save(Edition("Small", letters, 0, built_in()["en"].board))
    players.begin(edition="Small")
    for row in 7, 8, 9:
        players.play(row, 7, "across", "A" * 7)
    assert players.state.ending == "went-out"
    before = players.totals
    players.press("Name the winner")
    assert players.totals == (before[0] + 70, before[1] - 70)
