"""`python -m benchmarks.history`: the program with 1,000 saved games, against with 20."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from benchmarks.measuring import seconds
from referee.games.lingo.settings import Settings
from scorekeeper.layouts.board.moving import Done, PassTurn, TypeWord
from scorekeeper.storage.database import Database, HeldGame
from scorekeeper.storage.store import ASK_EVERY
from scorekeeper.themes.lists import built_in
from webui.app import create_app
from webui.services import open_services

BAR_SECONDS, BAR_TO_START = 0.5, 2.0
_FEW, _MANY, _TURNS = 20, 1000, 30
_RUNS = 3


def fill(home: Path, games: int) -> None:
    """With copies of one whole game. With `_MANY`, their pictures take 300 MB."""
    with open_services(home) as services:
        manager = services.manager
        manager.start(Settings(("Ann", "Bob", "Cy"), tuple(built_in())))
        for turn in range(_TURNS):
            square = divmod(3 * turn, 15)
            for command in (TypeWord(square, "across", "OWL"), Done()):
                manager.change(manager.snapshot.revision, command.on)
    picture = os.urandom(ASK_EVERY // (_MANY * _TURNS))
    with closing(Database(home / "games.sqlite")) as file:
        row, entries = file.game(1)
        entries = [entry._replace(picture=picture) for entry in entries]
        ids = range(2, games + 1)
        file.write(HeldGame(row._replace(id=n), entries, newly_opened=n == games) for n in ids)


def timings(games: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        fill(home := Path(folder), games)

        def start() -> None:
            with open_services(home):
                pass

        found = {"starting": seconds(start, _RUNS)}
        services = cleanup.enter_context(open_services(home))
        client, manager = create_app(services, "token").test_client(), services.manager

        def ask(route: str, method: str = "GET") -> None:
            if client.open(f"/internal/{route}token=token", method=method).status_code != 200:
                raise RuntimeError(route)

        tasks: dict[str, Callable[[], object]] = {
            "the first page": partial(ask, "games?"),
            "the last page": partial(ask, f"games?skip={games - _FEW}&"),
            "a replay": partial(ask, "games/2?"),
            "carrying on": partial(ask, "games/3/open?", "POST"),
            "saving a turn": lambda: manager.change(manager.snapshot.revision, PassTurn().on),
        }
        return found | {name: seconds(task, _RUNS) for name, task in tasks.items()}


def main() -> None:
    few, many, passed = timings(_FEW), timings(_MANY), True
    for name, took in many.items():
        bar = BAR_TO_START if name == "starting" else BAR_SECONDS
        print(f"{name}: {took:.3f} s with {_MANY} games (bar {bar}), {few[name]:.3f} with {_FEW}")
        passed &= took <= bar
    sys.exit(not passed)


if __name__ == "__main__":
    main()
