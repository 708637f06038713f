"""Rendered films, through the real models."""

from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from referee.games.lingo.actions import PlayAt
from referee.games.lingo.settings import Settings
from scorekeeper.errors import Question, Refused
from scorekeeper.games.lingo import demo
from scorekeeper.games.lingo.commands.challenging import ChallengeWord
from scorekeeper.layouts.board import turns
from scorekeeper.layouts.board.amending import Correct, Split
from scorekeeper.layouts.board.moving import Done, Pace
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.session.demos import performed
from scorekeeper.session.disputes import Vote
from scorekeeper.session.game_session import Undo
from tests.support import SMALL_TABLE, across, down, photograph
from vision.capture.video import Frame
from vision.render.film import Film
from vision.render.improv import ImprovStage
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose
from vision.tiles.grid import Grid

CAT, OY = across(4, 3, "CAT"), down(5, 5, "OY")


@pytest.fixture
def watcher(manager, models):
    return BoardWatcher(manager, models)


@pytest.fixture
def film():
    return Film(Stage(SMALL_TABLE))


@pytest.fixture
def watch(watcher):
    def watch(*parts, through=lambda picture: picture):
        for part in parts:
            for frame in part:
                watcher.see_frame(Frame(through(frame.picture), frame.time))

    return watch


def open_letters(players):
    return "".join(tile.letter for tile in players.session.table.open_tiles)


def test_tiles_show_at_once_and_score_after_the_countdown(players, watcher, film, watch):
    watch(film.wait(1), film.move(CAT), film.wait(1))
    assert (open_letters(players), players.story) == ("CAT", [])
    assert 2.5 < watcher.sight.closes_in < 3.5
    watch(film.wait(3.5))
    assert (open_letters(players), players.story) == ("", ["Ann CAT"])
    assert players.state.board.shape == (9, 9)


def test_a_word_laid_with_a_two_second_pause_is_one_turn(players, film, watch):
    watch(
        film.move(across(4, 1, "TRO")), film.wait(2), film.move(across(4, 4, "UBLE")), film.wait(5)
    )
    assert players.story == ["Ann TROUBLE"]


def test_a_resting_hand_holds_the_turn_open(players, watcher, film, watch):
    watch(film.move(across(4, 1, "TRO")), film.wait(1))
    said = set()
    for frame in film.move(across(4, 4, "UBLE"), linger=12):
        watcher.see_frame(frame)
        said.add(watcher.sight.problem)
    assert players.story == []
    assert "Hand in the way: waiting for a clear board." in said
    watch(film.wait(5))
    assert players.story == ["Ann TROUBLE"]


def test_exposure_jumps_and_stirring_beside_the_board_delay_nothing(players, film, watch):
    rng = np.random.default_rng(0)

    def restless(picture):
        picture = cv2.convertScaleAbs(picture, alpha=rng.choice([0.7, 1, 1.25]))
        picture[:, :40] = rng.integers(0, 255, 3)
        return picture

    watch(film.wait(1), film.move(CAT))
    watch(film.wait(4.6), through=restless)
    assert players.story == ["Ann CAT"]


def test_a_board_turned_between_turns_keeps_its_squares(players, film, watch):
    watch(film.move(CAT), film.wait(5))
    watch(
        film.wait(5), film.move(OY), film.wait(5), through=lambda p: cv2.rotate(p, cv2.ROTATE_180)
    )
    assert players.state.board.letters == CAT | OY
    assert players.story == ["Ann CAT", "Bob OY"]


def test_photos_from_anywhere_round_the_table_are_one_game(players, watcher):
    letters = {}
    for new, spin in [(CAT, 100), (OY, 215), (across(6, 6, "*S"), 310), ({}, 45)]:
        letters |= new
        watcher.see_photo(
            photograph(letters, replace(SMALL_TABLE, pose=Pose(20, spin), size=(900, 900)))
        )
    assert players.state.board.letters == letters
    assert players.story == ["Ann CAT", "Bob OY", "Cy *S"]


def test_a_slow_player_waits_for_done_and_a_forgotten_done_can_be_split(players, film, watch):
    players.do(Pace(4, frozenset({0})))
    watch(film.move(CAT), film.wait(10), film.move(across(4, 6, "S")), film.wait(5))
    assert players.story == []
    players.do(Done())
    players.do(
        Split(
            players.last, turns.obvious_split(players.session.log, players.session.table.last_lay)
        )
    )
    watch(film.move(OY), film.wait(5))
    assert players.story == ["Ann CAT", "Bob S", "Cy OY"]


def test_the_camera_never_overrules_a_correction(players, film, watch):
    watch(film.move(CAT), film.wait(5))
    players.do(Correct((4, 3), "B"), Correct((4, 4), "U"), Correct((4, 5), "."))
    players.do(Correct((4, 2), "A", turn=players.last))
    watch(film.wait(12))
    assert (players.story, open_letters(players)) == (["Ann ABU"], "")


def test_an_undone_turn_waits_for_more_tiles_or_for_done(players, film, watch):
    watch(film.move(CAT), film.wait(5))
    players.do(Undo())
    watch(film.wait(8))
    assert (players.story, open_letters(players)) == ([], "CAT")
    watch(film.move(across(4, 6, "S")), film.wait(5))
    assert players.story == ["Ann CATS"]


def test_a_word_taken_back_loses_its_points_and_its_player_goes_again(players, film, watch):
    watch(
        film.move(CAT),
        film.wait(5),
        film.move(OY),
        film.wait(5),
        film.move({}, lift=OY),
        film.wait(5),
    )
    assert players.story == ["Ann CAT"]
    players.do(Undo())
    watch(film.wait(6))
    assert players.story == ["Ann CAT", "Bob OY"]


def test_a_word_swapped_for_another_between_photos_is_laid_anew(players, watcher):
    for letters in (CAT, CAT | OY):
        watcher.see_photo(photograph(letters))
    with pytest.raises(Question, match="lacks O, Y") as asked:
        watcher.see_photo(photograph(CAT | down(5, 5, "IME")))
    players.do(*asked.value.answers.values())
    assert players.story == ["Ann CAT", "Bob IME"]


def test_clearing_the_board_costs_nobody_points(players, watcher):
    first, second = across(4, 1, "TROUBLE"), down(5, 1, "OAD")
    for letters in (first, first | second):
        watcher.see_photo(photograph(letters))
    with pytest.raises(Refused, match="start a new game"):
        watcher.see_photo(photograph({}))
    assert players.state.totals == (7, 3, 0)


def test_the_last_games_tiles_are_not_the_next_games_first_turn(players, film, watch):
    watch(film.move(CAT), film.wait(5))
    players.manager.start(Settings(("Di", "Ed")))
    watch(
        film.wait(6),
        film.move({}, lift=CAT),
        film.wait(1),
        film.move(across(4, 3, "GO")),
        film.wait(5),
    )
    assert players.story == ["Di GO"]


def test_evidence_shows_the_squares_and_nothing_around_them(players, watcher):
    watcher.see_photo(photograph(CAT))
    jpeg = players.manager.evidence(players.session.table.last_lay.move.evidence)
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (
        9 * 48,
        9 * 48,
        3,
    )


def test_the_demo_is_read_as_it_was_played(players, watch):
    players.manager.start(demo.SETTINGS, demo=True)
    watch(performed(demo.script(), players.manager.change_now))
    played = [(turn.theme, turn.plays[0].run.word) for turn in players.state.turns]
    assert played == [(theme, word) for theme, word, *_ in demo.TURNS]
    unpaid = [turn.plays[0].run.word for turn in players.state.turns if not turn.plays[0].bonus]
    assert (unpaid, [one.stands for one in players.session.log.rulings]) == (["RIM"], [False])
    assert players.session.standing.winners == (0,)
    assert not any(step.verdict.fouls for step in players.session.log.steps)


def test_a_board_of_another_size_is_named(players, watcher):
    players.play(7, 7, "across", "CAT")
    with pytest.raises(Refused, match="is 9 by 9 and this game's is 15 by 15"):
        watcher.see_photo(photograph(CAT))


def test_a_bump_under_corners_placed_by_hand_scores_nothing(players, watcher, film):
    grid = Grid(Stage(SMALL_TABLE).photograph({}).nodes)
    for frame in chain(film.move(CAT), film.wait(5), film.move(OY), film.wait(5)):
        watcher.see_frame(frame, grid)
    for frame in film.wait(7):
        watcher.see_frame(
            Frame(np.roll(frame.picture, round(grid.pitch), axis=1), frame.time), grid
        )
    assert players.story == ["Ann CAT", "Bob OY"]
    assert "place its corners again" in watcher.sight.problem


def test_a_first_photo_undone_and_done_again_keeps_its_board(players, watcher):
    watcher.see_photo(photograph(CAT))
    players.do(Undo(), Done())
    assert (players.story, players.state.board.shape) == (["Ann CAT"], (9, 9))


def lose_a_challenge(players):
    challenge = ChallengeWord(players.last, PlayAt((4, 5), "down"))
    players.do(challenge, Vote(challenge.key, 0, yes=False), Vote(challenge.key, 2, yes=False))


def test_after_a_lost_challenge_the_camera_sees_the_tiles_go(players, film, watch):
    watch(film.wait(1), film.move(CAT), film.wait(6), film.move(OY), film.wait(6))
    lose_a_challenge(players)
    watch(film.wait(6))
    assert (len(players.session.notes.to_lift), open_letters(players)) == (2, "")
    watch(film.move({}, lift=OY), film.wait(2))
    assert players.session.notes.to_lift == ()
    watch(film.move(down(5, 5, "EA")), film.wait(6))
    assert (players.story[-1], players.state.totals) == ("Bob EA", (3, 2, 0))


def test_an_improv_game_is_scored_as_it_grows_up_and_left(players, watch):
    players.manager.start(Settings(("Ann", "Bob"), improv=True))
    film = Film(ImprovStage(Setting(-24, (11, 11), Pose(tilt=20, spin=10, distance=2), (800, 600))))
    watch(film.wait(1))
    for letters in (across(5, 3, "GRASP"), down(2, 4, "FLU.RY"), across(3, 1, "HAZ.ED")):
        watch(film.move(letters), film.wait(6))
    assert [turn.plays[0].run.word for turn in players.state.turns] == ["GRASP", "FLURRY", "HAZLED"]
    assert players.state.totals == (10, 5)
    assert players.manager.evidence(players.session.table.last_lay.move.evidence)
