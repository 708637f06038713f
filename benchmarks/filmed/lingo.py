"""A game of Loony Lingo, in which some players stop in mid-word and some pass in silence."""

from benchmarks.filmed.script import Moved, Script, Start
from referee.core.stock import MOST_TILES
from referee.core.tile_game import Tile
from referee.games.lingo.actions import Lay
from vision.render.crosswords import game
from vision.render.film import Film
from vision.render.rng import Rng
from vision.render.seating import Seating
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose

_TURNS, _THINKING, _PAUSE = 36, (15, 70), 10  # and seconds
_SQUARE = 2.2  # centimetres


def script(players: int, rng: Rng) -> Script:
    pose = Pose(tilt=rng.uniform(5, 28), spin=rng.uniform(-5, 5))
    setting = Setting(seed=-rng.randrange(10**6), pose=pose, size=(1280, 960))
    film, seating, seat = Film(Stage(setting)), Seating(players, rng), 0
    yield Start("lingo", players, {"tiles": MOST_TILES, "theme_points": 0})
    yield from film.wait(3)
    for number, turn in enumerate(game(setting.shape, _TURNS, rng)):
        tiles = sorted(turn.items())
        row, col = (
            _SQUARE * (at - side / 2) for at, side in zip(tiles[0][0], setting.shape, strict=True)
        )
        bearing = seating.bearing(seat, (col, row))
        cut = rng.randrange(1, len(tiles))
        yield from film.move(dict(tiles[:cut]), player=seat, bearing=bearing)
        yield from film.wait(_PAUSE if rng.chance(0.25) else rng.uniform(0.3, 1.5))
        yield from film.move(dict(tiles[cut:]), player=seat, bearing=bearing + rng.gauss(0, 3))
        yield from film.wait(rng.uniform(*_THINKING))
        yield Moved(Lay(tuple(Tile(*tile) for tile in tiles)), seat)
        seat = (seat + 1 + (number > players and rng.chance(0.15))) % players
