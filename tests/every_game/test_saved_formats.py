"""Every game opens as it was saved by the release with store format 2 and game file format 1.

Each has corrections, a vote and pictures, but for Mafia, which has no cards to correct or dispute.
`seen.json` is what that release made of them.
"""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.library import Library
from scorekeeper.session import game_files, history
from scorekeeper.session.disputes import hearings
from scorekeeper.session.game_session import Challenge
from tests.support import open_manager

FIXTURES = Path(__file__).parents[1] / "fixtures" / "every-game-format-2"
SEEN = json.loads((FIXTURES / "seen.json").read_bytes())


def described(manager, game_id):
    """Everything that a player can see of a saved game's past, as plain data."""
    saved = manager.saved(game_id)

    def exhibit(one):
        jpeg = None if one.evidence is None else manager.evidence(one.evidence, game_id)
        return {"picture": jpeg and hashlib.sha256(jpeg).hexdigest()[:12], "marks": one.marks}

    cases = [hearing.case for hearing in hearings(saved.session)]
    story = {
        "export": json.loads(history.as_json(saved)),
        "exhibits": [exhibit(item.line.exhibit) for item in history.told(saved.session)],
        "open": [[case.question, case.opinion, *map(exhibit, case.exhibits)] for case in cases],
    }
    return json.loads(json.dumps(story))


def all_described(home):
    with closing(open_manager(home)) as manager:
        return {
            manager.saved(id).spec.game.name: described(manager, id) for id in manager.saved_ids()
        }


def bring_in(table, home, path):
    with path.open("rb") as file:
        return game_files.bring_in(table, Library(home).album, file, "it", lambda _: None)


@pytest.fixture
def store(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as db:
        db.executescript((FIXTURES / "games.sql").read_text("utf-8"))
    return home / "games.sqlite"


def test_the_store_opens_whole_and_again_once_upgraded(store, home):
    assert len(SEEN) == 16
    assert all_described(home) == all_described(home) == SEEN


def test_so_does_one_that_was_damaged_before_it_was_upgraded(store, home):
    store.write_bytes(bytes(100) + store.read_bytes()[100:])
    assert all_described(home) == SEEN


@pytest.mark.parametrize("name", SEEN)
def test_a_game_file_opens_whole_and_again_once_saved_anew(home, tmp_path, name):
    with closing(open_manager(home)) as manager, (tmp_path / "new").open("wb") as file:
        game_id = bring_in(manager, home, FIXTURES / f"{name}.tableside-game")
        assert described(manager, game_id) == SEEN[name]
        game_files.write(file, manager, Library(home).album, game_id)
    with closing(open_manager(friend := tmp_path / "friend")) as manager:
        assert described(manager, bring_in(manager, friend, tmp_path / "new")) == SEEN[name]


def test_an_old_game_file_is_known_for_the_same_game_in_an_upgraded_store(store, home):
    with closing(open_manager(home)) as manager:
        for name in SEEN:
            bring_in(manager, home, FIXTURES / f"{name}.tableside-game")
        assert len(manager.saved_ids()) == len(SEEN)


@pytest.mark.parametrize("name", ["lingo", "loonacy", "go-fish", "uno"])
def test_a_game_file_of_format_2_opens_whole(home, name):
    """These have each kind of evidence: squares, a film, places and named cards."""
    with closing(open_manager(home)) as manager:
        path = FIXTURES.with_name("game-files-format-2") / f"{name}.tableside-game"
        assert described(manager, bring_in(manager, home, path)) == SEEN[name]


def test_every_challenge_keeps_the_tag_that_saved_games_know_it_by(manager):
    commands = (command for spec in manager.specs.values() for command in spec.commands)
    assert {one.__struct_config__.tag for one in commands if issubclass(one, Challenge)} == {
        *("ChallengeWord", "ChallengeClaim", "ChallengeReading", "OnlyAPlural", "NoPlayLeft"),
        *("ChallengeFoul", "ChallengeCard", "ChallengeOrder", "ChallengeCount", "ChallengeWords"),
    }
