from pathlib import Path

from scorekeeper.session.disputes import hearings

FIXTURE = Path(__file__).parents[1] / "fixtures" / "house-games-format-2.sql"
SAVED = {  # the game, its moves, its scores and its mover, by id
    1: ("house-rummy", 16, None, 0),
    2: ("mongoose", 16, None, 0),
    3: ("bluff", 16, None, 0),
    4: ("spoons", 14, None, None),
    5: ("rat-slap", 16, (28, 20), 0),
    6: ("uno", 16, (6, 5), 1),
    7: ("meow", 16, None, None),
    8: ("skull", 16, (1, 0, 1, 0), 2),
    9: ("merge-request", 16, None, 1),
    11: ("mafia", 16, None, None),
}


def test_a_saved_game_of_each_kind_opens(saved):
    assert len({name for name, *_ in SAVED.values()}) == 10  # the house games of that format
    for game_id, expected in SAVED.items():
        saved.manager.reopen(game_id)
        log, standing = saved.session.log, saved.session.standing
        assert (log.game.name, len(log.steps), standing.scores, standing.mover) == expected
        assert saved.moves


def test_what_the_camera_saw_and_an_open_dispute_are_kept(saved):
    assert saved.page()["questions"][0]["title"] == "Was that the 7 of spades?"
    assert [one.case.question for one in hearings(saved.session)] == ["Was that an unread card?"]
    assert saved.manager.evidence(saved.session.log.steps[-1].move.evidence)
