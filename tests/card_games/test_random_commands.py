"""Go Fish, Rummy and Solitaire save, replay and undo, whatever is tapped or seen."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from scorekeeper.errors import Refused
from scorekeeper.session.disputes import hearings
from scorekeeper.session.game_session import Undo
from tests.card_games.looks import show
from tests.card_games.support import IDS

NAMES = [*list(IDS)[:6], "?", "~Owl"]
GAMES = {
    "go-fish": {"players": ["Ann", "Bob", "Cy"], "enter_asks": True, "ask_held_only": True},
    "rummy": {"players": ["Ann", "Bob", "Cy"]},
    "solitaire": {"players": ["Ann"]},
}


def any_command(rng, spec, session):
    seats = len(session.standing.players)

    def cards(count):
        return [rng.sample([-1, 1, 2, 3, 4, 5, 6], 2) for _ in range(count)]

    kind = rng.choice(spec.commands).__name__
    fields = {
        "do": kind,
        "move": rng.choice([0, *(step.move.id for step in session.log.steps[-4:])]),
        "card": cards(1)[0],
        "cards": cards(2 if kind == "LayPair" else rng.randint(0, 4)),
        "count": True,
        "meld": rng.randint(0, 2),
        "picked": [[rng.randint(0, 8), rng.randint(0, 1)]],
        "got": rng.choice(["given", "fished", "missed"]),
        "hands": [rng.randint(0, 12) for _ in range(seats)],
        "hidden": [rng.randint(0, 3) for _ in range(7)],
        "opened": [rng.randint(0, 3)],
        **{name: rng.randint(0, seats) for name in ("seat", "asked", "mover")},
        **{name: rng.randint(0, 3) for name in ("place", "discards", "picture", "stock")},
        **{name: rng.randint(-1, 7) for name in ("target", "pile")},
    }
    return msgspec.convert(fields, spec.any_command)


def any_table(rng, last):
    """Seven columns and a row above, of which a few cards change from one look to the next."""
    spots = [(7 * n - 21, y) for y in (-5, -16, -0.6) for n in range(7)]
    changed = rng.sample(spots, 2) if last else spots[:7]
    table = {(x, y): names for names, x, y in last}
    for spot in changed:
        table[spot] = rng.choice([*["/".join(rng.sample(NAMES, 2))] * 4, *["", None] * bool(last)])
    return [(table[spot], *spot) for spot in spots if table.get(spot) is not None]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_random_commands_and_tables(players, game, seed):
    rng, table = Random(seed), []
    players.start(game, **GAMES[game])
    spec, opening = players.manager.snapshot.spec, players.state
    for _ in range(120):
        with suppress(Refused):
            if players.session.is_over or rng.random() < 0.05:
                players.do(Undo())
            elif any(hearings(players.session)):
                players.vote(rng.random() < 0.5)
            elif rng.random() < 0.25:
                show(players, table := any_table(rng, table), is_photo=rng.random() < 0.3)
            else:
                command = any_command(rng, spec, players.session)
                assert command.open_to(players.session, None) is False
                players.do(command)
        assert players.page()
        assert players.page(0)
    before = players.state, players.story, players.session.notes
    assert len(players.session.log.entries) > 20
    players.restart()
    assert (players.state, players.story, players.session.notes) == before
    while players.session.undoable:
        players.do(Undo())
    assert players.state == opening
