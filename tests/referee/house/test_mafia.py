from dataclasses import replace
from itertools import permutations, product

import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.games.mafia.rules import (
    Accuse,
    Banish,
    Dawn,
    Dusk,
    Leave,
    Mafia,
    Pick,
    Settings,
    roles_for,
)
from tests.referee.loonacy.playing import Playing, saved

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")
JACK, KNAVE, DOCTOR, DETECTIVE, ED, FLO, GUS = range(7)


def mafia(players=7, jacks=2, **rules):
    settings = Settings(NAMES[:players], jacks=jacks, roles=roles_for(players, jacks), **rules)
    return Playing(Mafia(), saved(settings))


def night(game, kill, save=DOCTOR, check=JACK):
    number, picks = game.state.now.round, {JACK: kill, KNAVE: kill, DOCTOR: save, DETECTIVE: check}
    game.legally(*(Pick(seat, number, picks.get(seat, seat)) for seat in game.state.alive))


def day(game, *targets):
    votes = zip(game.state.alive, targets, strict=True)
    game.legally(*(saved(Accuse(seat, game.state.now.round, target)) for seat, target in votes))


def view(game, seat):
    return game.game.view(game.state, seat)


@pytest.mark.parametrize(("players", "jacks"), [(7, 1), (5, 0), (6, 3), (12, 5)])
def test_a_wrong_number_of_jacks_gets_a_question(players, jacks):
    with pytest.raises(Impossible, match="How many"):
        roles_for(players, jacks)


def test_below_seven_players_one_jack_is_allowed():
    assert roles_for(6, 1) == ("mafia", "doctor", "detective", *["villager"] * 3)


def test_no_game_starts_without_its_roles():
    with pytest.raises(Impossible, match="not been dealt"):
        Mafia().start(Settings(NAMES))


def test_the_night_lasts_until_the_villagers_have_tapped_too():
    game = mafia()
    game.legally(*(Pick(seat, 1, FLO if seat == DOCTOR else ED) for seat in range(GUS)))
    assert view(game, None).awaited == (GUS,)
    game.legally(Pick(GUS, 1, JACK))
    assert ED not in game.state.alive
    assert game.open_to(ED) == set()
    assert game.open_to(GUS) == {Accuse}


def test_the_doctor_saves_the_mafias_target():
    game = mafia()
    night(game, kill=ED, save=ED)
    assert len(game.state.alive) == 7


def test_mafia_who_disagree_remove_nobody_but_may_change_their_minds():
    for picks, alive in [([FLO], 7), ([FLO, ED], 6)]:
        game = mafia()
        game.legally(Pick(JACK, 1, ED), *(Pick(KNAVE, 1, target) for target in picks))
        assert view(game, JACK).now.choices == {JACK: ED, KNAVE: picks[-1]}
        game.legally(Dawn(1))
        assert len(game.state.alive) == alive


def test_the_detective_learns_of_one_player_a_night_and_not_before_dawn():
    game = mafia()
    game.legally(Pick(DETECTIVE, 1, KNAVE))
    assert view(game, DETECTIVE).findings == {}
    game.legally(Pick(DETECTIVE, 1, ED), Dawn(1), Banish(1))
    night(game, kill=GUS, check=JACK)
    assert view(game, DETECTIVE).findings == {ED: False, JACK: True}


@pytest.mark.parametrize(
    ("votes", "removed"),
    [
        ((ED, ED, JACK, JACK, JACK, GUS, None), JACK),
        ((ED, ED, ED, JACK, JACK, JACK, None), None),
        ((ED, ED, None, None, None, None, None), None),
    ],
)
def test_most_votes_remove_a_player_and_a_tie_nobody(votes, removed):
    game = mafia()
    night(game, kill=DOCTOR)
    day(game, *votes)
    assert game.state.past[-1].removed == removed
    assert game.state.now.night


def test_the_village_wins_with_its_ghosts_once_the_mafia_are_gone():
    game = mafia()
    night(game, kill=ED)
    game.legally(Banish(1, JACK))
    night(game, kill=FLO, check=KNAVE)
    game.legally(Accuse(GUS, 2, KNAVE), Dusk(2))
    assert game.standing.winners == (DOCTOR, DETECTIVE, ED, FLO, GUS)
    assert view(game, None).roles == dict(enumerate(game.settings.roles))


def test_the_mafia_must_outnumber_the_rest():
    game = mafia(5)
    night(game, kill=ED)
    assert game.standing.winners is None
    game.legally(Banish(1, DOCTOR))
    assert game.standing.winners == (JACK, KNAVE)


def test_or_by_a_setting_only_equal_them():
    game = mafia(5, equal_wins=True)
    night(game, kill=ED)
    assert game.standing.winners == (JACK, KNAVE)


@pytest.mark.parametrize(("told", "roles"), [(False, {}), (True, {ED: "villager"})])
def test_a_ghosts_role_is_told_only_by_a_setting(told, roles):
    game = mafia(open_ghosts=told)
    night(game, kill=ED)
    assert view(game, None).roles == roles


def test_the_night_does_not_wait_for_a_player_who_has_left():
    game = mafia()
    game.legally(*(Pick(seat, 1, GUS) for seat in range(GUS) if seat != DOCTOR), Pick(DOCTOR, 1, 0))
    game.legally(Leave(GUS))
    assert not game.state.now.night
    assert (game.state.alive, game.state.past[0].removed) == (tuple(range(GUS)), None)


@pytest.mark.parametrize(
    "action",
    [Pick(JACK, 1, FLO), Dawn(1), Accuse(JACK, 2), Accuse(ED, 1), Banish(1, ED), Accuse(0, 1, -1)],
)
def test_late_taps_and_ghosts_are_refused(action):
    game = mafia()
    night(game, kill=ED)
    with pytest.raises(Impossible):
        game.do(action)


def test_an_abandoned_game_has_no_winner():
    game = mafia()
    game.legally(End())
    assert game.standing.winners == ()


def test_what_a_seat_sees_is_the_same_however_the_other_roles_lie():
    """On a night when nobody dies, so that all the deals have the same public story."""
    seen = {}
    for roles, target in product(set(permutations(roles_for(5, 2))), range(2)):
        game = Playing(Mafia(), replace(mafia(5).settings, roles=roles))
        for seat in range(5):
            game.legally(Pick(seat, 1, target))
            for viewer in (None, *range(5)):
                role = None if viewer is None else roles[viewer]
                knows = {
                    "mafia": tuple(its == "mafia" for its in roles),
                    "detective": roles[target] == "mafia" if seat == 4 else None,
                }.get(role)
                key = seat, viewer, role, knows, None if viewer is None else target
                sight = repr((view(game, viewer), game.standing, game.open_to(viewer)))
                assert seen.setdefault(key, sight) == sight
