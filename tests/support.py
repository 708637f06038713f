"""Builders that tests share. Boards are written as rows of letters."""

import subprocess
import sys
from pathlib import Path

from referee.core.board import Board
from referee.core.tile_game import Tile
from referee.games.lingo.actions import Lay
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.session.manager import SessionManager
from scorekeeper.storage.store import Store
from vision.render.film import Film
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose

COMMAND = [sys.executable, "-m", "tableside"]
FIXTURES = Path(__file__).parent / "fixtures"
SMALL_TABLE = Setting(
    seed=-24, shape=(9, 9), pose=Pose(tilt=15, spin=5), size=(640, 480), fill=0.78
)


class AtTable:
    """Acts at a table, and reads the game back in few words."""

    def __init__(self, manager):
        self.manager = manager

    def do(self, *commands):
        for command in commands:
            self.manager.change(self.manager.snapshot.revision, command.on)

    @property
    def session(self):
        return self.manager.snapshot.session

    @property
    def state(self):
        return self.session.log.state


def across(row, col, word):
    """A dot skips a square."""
    return {(row, col + i): letter for i, letter in enumerate(word) if letter != "."}


def down(row, col, word):
    return {(r, c): letter for (c, r), letter in across(col, row, word).items()}


def lay(letters, *claims):
    return Lay(tuple(Tile(square, letter) for square, letter in letters.items()), claims)


def rows_of(shape, letters):
    return Board(shape, letters).rows


def open_manager(home):
    return SessionManager(Store(home / "games.sqlite"), all_games(Library(home)))


def photograph(letters, setting=SMALL_TABLE):
    return Stage(setting).photograph(letters).picture


def film_of(*turns, setting=SMALL_TABLE):
    film = Film(Stage(setting))
    yield from film.wait(1)
    for letters in turns:
        yield from film.move(letters)
        yield from film.wait(5)


def tableside(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def turns_in(state):
    """The closed turns that a page is sent, oldest first."""
    items = state["scene"]["history"]["items"] if state["game"] else []
    return [item for item in reversed(items) if item["seat"] is not None]


def tiles_in(state, turn=None):
    """The tiles that a page is sent for a closed turn, or for the open one."""
    wanted = ("laid", turn["id"]) if turn else ("open", None)
    return [t for t in state["scene"]["board"]["tiles"] if (t["stage"], t["turn"]) == wanted]


def letters_in(state, turn=None):
    return "".join(tile["letter"] for tile in tiles_in(state, turn))


def theme_in(state):
    """The theme that a page shows for the turn to come."""
    return state["scene"]["now"]["badge"]["text"]
