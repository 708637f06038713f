"""Whatever is entered, in whatever order, a game gives a verdict or says that it is impossible."""

from contextlib import suppress
from dataclasses import is_dataclass
from random import Random
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from referee.core.game import Impossible
from referee.games.go_fish import rules as go_fish
from referee.games.loonacy import rules as classic
from referee.games.peace import state as peace_state
from referee.games.peace.rules import PEACE
from referee.games.rummy import state as rummy_state
from referee.games.rummy.rules import RUMMY
from referee.games.solitaire import state as solitaire_state
from referee.games.solitaire.rules import SOLITAIRE
from tests.referee.loonacy.playing import NAMES, Playing, saved

GAMES = {
    classic.LOONACY: classic.Settings(NAMES[:3], "deck"),
    PEACE: peace_state.Settings(NAMES[:3], "deck", ((0, 0), (1, 1), (2, 1)), each=3),
    go_fish.GO_FISH: go_fish.Settings(NAMES[:3], "deck", 36, enter_asks=True),
    RUMMY: rummy_state.Settings(NAMES[:3], "deck", 36),
    SOLITAIRE: solitaire_state.Settings(NAMES[:1], "deck", 32),
}


def any_value(rng, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return kind(*(any_value(rng, field) for field in get_type_hints(kind).values()))
    if origin in (Union, UnionType):
        return any_value(rng, rng.choice(parts))
    if origin is Literal:
        return rng.choice(parts)
    if origin is tuple:
        parts = parts[:1] * rng.choice([0, 1, 2, 3, 3, 7]) if ... in parts else parts
        return tuple(any_value(rng, part) for part in parts)
    return rng.choice({int: [-1, 7, *[0, 1, 2] * 5], bool: [False, True], NoneType: [None]}[kind])


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_any_action_at_any_time(rules):
    rng, accepted = Random(0), set()
    for _ in range(100):
        game = Playing(rules, GAMES[rules])
        for kind in rng.choices(list(rules.actions.values()), k=30):
            action = any_value(rng, kind)
            assert saved(action) == action
            with suppress(Impossible):
                game.do(action)
                accepted.add(kind)
            assert set(game.standing.winners or ()) <= set(range(len(game.settings.players)))
            assert game.open_to(0) <= set(rules.actions.values())
            assert rules.view(game.state, None).faults is not None
    assert accepted == set(rules.actions.values())
