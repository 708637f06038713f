"""Opening a game file for a program."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.errors import Refused
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.session import game_files, history
from scorekeeper.session.manager import SessionManager
from scorekeeper.storage.store import Store
from tableside._results import SavedGame, Turn


def opened(path: str | os.PathLike[str]) -> SavedGame:
    """The game goes into a library of its own, so that the user's past games stay as they are."""
    with TemporaryDirectory() as folder:
        library = Library(Path(folder))
        with closing(SessionManager(Store(None), all_games(library))) as manager:
            try:
                with open(path, "rb") as file:
                    label = os.fspath(path)
                    game = game_files.bring_in(manager, library.album, file, label, history.as_json)
            except OSError as error:
                raise Refused(f"{os.fspath(path)} cannot be opened: {error.strerror}.") from error
            saved = manager.saved(game)
    standing = saved.session.standing
    players, winners = standing.players, standing.winners
    return SavedGame(
        game=saved.spec.game.name,
        started=saved.started,
        players=players,
        scores=standing.scores,
        winners=None if winners is None else tuple(players[seat] for seat in winners),
        turns=tuple(
            Turn(
                time=item.time,
                player=None if item.line.seat is None else players[item.line.seat],
                text=item.line.text,
                points=item.points,
                scores=item.scores,
            )
            for item in history.told(saved.session)
        ),
    )
