"""A short game, filmed by the renderer. Nothing but its frames reaches the scorekeeper."""

from collections.abc import Iterator

from referee.core.board import Direction, Square
from referee.games.lingo.settings import Settings
from vision.capture.video import Frame
from vision.render.film import Film
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose

TURNS: tuple[tuple[str, str, Square, Direction], ...] = (
    ("Parties", "HOST", (7, 7), "across"),
    ("Weather", "STORM", (7, 9), "down"),
    ("Boats", "MOOR", (10, 6), "across"),
    ("Round things", "RIM", (8, 6), "down"),
    ("Fear", "GHOST", (7, 6), "across"),
    ("Space", "CO*ET", (3, 10), "down"),
    ("Fairy tales", "MAGIC", (3, 6), "across"),
    ("Fast things", "ZOOM", (14, 0), "across"),
    ("Fruit", "MELON", (11, 9), "across"),
)
SETTINGS = Settings(("Owl", "Fox"), (*(theme for theme, *_ in TURNS), "Bedtime"))
STAGE = Setting(seed=-24, pose=Pose(tilt=24, spin=4), size=(1120, 840), fill=0.8)
_BETWEEN_TURNS = 6.5  # seconds


def frames(setting: Setting = STAGE) -> Iterator[Frame]:
    film, covered = Film(Stage(setting)), set[Square]()
    yield from film.wait(2)
    for _, word, (row, col), direction in TURNS:
        squares = [
            (row, col + i) if direction == "across" else (row + i, col) for i in range(len(word))
        ]
        yield from film.move({s: t for s, t in zip(squares, word, strict=True) if s not in covered})
        covered.update(squares)
        yield from film.wait(_BETWEEN_TURNS)
