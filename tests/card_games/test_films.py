"""The two demos, through the real models."""

from referee.games.loonacy.rules import Land
from scorekeeper.games.loonacy import demo


def watch_demo(players, game):
    settings, frames = players.manager.specs[game].demo()
    players.manager.start(settings, demo=True)
    players.watch(frames)


def test_the_demo_of_peace_is_played_to_its_end(players):
    watch_demo(players, "peace")
    counts = [[one.people for one in showdown.shown] for showdown in players.state.showdowns]
    assert counts == [[2, 1], [3, 5], [4, 4], [0, 4], [2, 3], [1, 5]]
    assert (players.state.stacks, players.state.winners) == ((0, 14), (1,))


def test_the_demo_of_loonacy_has_every_card_a_foul_and_a_race(players):
    watch_demo(players, "loonacy")
    script = [*enumerate(demo.DEALT), *demo.PLAYS, demo.FOUL, *demo.RACE, *demo.LAST_PLAYS]
    actions = [step.move.action for step in players.session.log.steps]
    assert [(land.pile, {*land.card}) for land in actions if isinstance(land, Land)] == [
        (pile, {place + 1 for place in card}) for pile, card, *_ in script
    ]
    assert (players.fouls, players.state.faults) == (["no-match", "lost-race"], ())
