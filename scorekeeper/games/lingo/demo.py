"""A short game, filmed by the renderer.

Its tiles reach the scorekeeper only as frames. Claims, votes and the ending are tapped, as ever.
"""

from collections.abc import Iterator
from functools import partial

from referee.core.board import Direction, Square
from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.commands.challenging import ChallengeClaim
from scorekeeper.games.lingo.commands.ending import Finish
from scorekeeper.games.lingo.commands.theming import LetClaimsGo, MarkPlay
from scorekeeper.games.lingo.plays import Played
from scorekeeper.games.lingo.turns import LingoSession, lays, turn_of
from scorekeeper.layouts.board.counting import Stop
from scorekeeper.session.demos import Script
from scorekeeper.session.disputes import Vote
from scorekeeper.session.game_session import AnySession
from vision.capture.video import Frame
from vision.render.film import Film
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose

TURNS: tuple[tuple[str, str, Square, Direction], ...] = (
    ("Parties", "HOST", (7, 7), "across"),
    ("Weather", "STORM", (7, 9), "down"),
    ("Boats", "MOOR", (10, 6), "across"),
    ("Breakfast", "RIM", (8, 6), "down"),
    ("Fear", "GHOST", (7, 6), "across"),
    ("Space", "CO*ET", (3, 10), "down"),
    ("Fairy tales", "MAGIC", (3, 6), "across"),
    ("Fast things", "ZOOM", (14, 0), "across"),
    ("Fruit", "MELON", (11, 9), "across"),
)
SETTINGS = Settings(("Owl", "Fox"), (*(theme for theme, *_ in TURNS), "Bedtime"))
STAGE = Setting(seed=-24, pose=Pose(tilt=24, spin=4), size=(1120, 840), fill=0.8)
_OWL = 0
# Owl objects only after the next word, so Fox loses the bonus and the tiles stay.
_FAR_FETCHED, _CHALLENGED_AFTER = "RIM", "GHOST"
# In seconds.
_BETWEEN_TURNS, _GLANCE, _ARGUING = 6.5, 1.5, 9


def frames(setting: Setting = STAGE) -> Iterator[Frame]:
    """Yield the film of the turns alone."""
    film = Film(Stage(setting))
    yield from film.wait(2)
    for _, turn in _filmed_turns(film):
        yield from turn


def script() -> Script:
    """Yield the whole game: theme bonuses, a dispute over one of them, and a winner."""
    film = Film(Stage(STAGE))
    yield from film.wait(2)
    for word, turn in _filmed_turns(film):
        yield from turn
        yield partial(_claimed, word)
        yield from film.wait(_GLANCE)
        if word == _CHALLENGED_AFTER:
            yield lambda session: _challenge(session).on(session)
            yield from film.wait(_ARGUING)
            yield lambda session: Vote(_challenge(session).key, _OWL, yes=False).on(session)
            yield from film.wait(2 * _GLANCE)
    yield Stop().on
    yield from film.wait(2 * _GLANCE)
    yield LetClaimsGo().on
    yield Finish().on


def _filmed_turns(film: Film) -> Iterator[tuple[str, Iterator[Frame]]]:
    def filmed(tiles: dict[Square, str]) -> Iterator[Frame]:
        yield from film.move(tiles)
        yield from film.wait(_BETWEEN_TURNS)

    covered = set[Square]()
    for _, word, (row, col), direction in TURNS:
        squares = [
            (row, col + i) if direction == "across" else (row + i, col) for i in range(len(word))
        ]
        yield word, filmed({s: t for s, t in zip(squares, word, strict=True) if s not in covered})
        covered.update(squares)


def _play_of(word: str, session: LingoSession) -> Played:
    for step, _ in lays(session.log):
        for play in turn_of(step).plays:
            if play.run.word == word:
                return Played(step, play)
    raise Refused(f"{word} is not on the board.")


def _claimed(word: str, session: LingoSession) -> LingoSession:
    one = _play_of(word, session)
    return MarkPlay(one.step.move.id, one.name, fits=True).on(session)


def _challenge(session: AnySession) -> ChallengeClaim:
    one = _play_of(_FAR_FETCHED, session)
    return ChallengeClaim(by=_OWL, turn=one.step.move.id, play=one.name)
