"""The public API. It imports the rest only when called, so that the command starts quickly."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tableside._results import (
    BoardReading,
    CardsReading,
    Event,
    MatchReading,
    Photo,
    SavedGame,
    TablesideError,
)


@contextmanager
def _refusals() -> Iterator[None]:
    from scorekeeper.errors import Refused
    from vision.errors import VisionError

    try:
        yield
    except (Refused, VisionError) as error:
        raise TablesideError(str(error)) from error


def read_board(
    photo: Photo, *, language: str | None = None, tiles: str | None = None
) -> BoardReading:
    """Read the tiles in a photo: a file, its bytes, a PIL image, or an RGB or grey array.

    `language` names an edition, whose accents are then read. `tiles` names a retrained tile set.
    """
    from tableside._boards import BoardReader

    with _refusals():
        return BoardReader(tiles, language).read(photo)


def read_cards(photo: Photo, deck: str = "standard") -> CardsReading:
    """Name the face-up cards in a photo. `deck` is `standard`, `uno` or a taught deck's name."""
    from tableside._cards import DeckReader

    with _refusals():
        return DeckReader(deck).read(photo)


def judge_match(photo: Photo, deck: str) -> MatchReading:
    """Say whether the two cards, or the tops of the two piles, in a photo share a picture."""
    from tableside._cards import DeckReader

    with _refusals():
        return DeckReader(deck).judge(photo)


def watch(
    source: int | str | os.PathLike[str],
    game: str = "lingo",
    players: Sequence[str] = (),
    **settings: object,
) -> Iterator[Event]:
    """Referee a game from a camera's number, a stream's address or a video, and yield what happens.

    It ends with the game or the video, and saves nothing. By default there are as few players as
    the game allows.
    """
    from tableside._watching import watched

    with _refusals():
        yield from watched(str(source), game, players, settings)


def open_game(file: str | os.PathLike[str]) -> SavedGame:
    """Open a `.tableside-game` file, as Past games saves it."""
    from tableside._saved_games import opened

    with _refusals():
        return opened(file)
