"""A pack with suits of its own, laid out to be taught."""

from dataclasses import replace

from scorekeeper.decks.sheets import ORDERS
from vision.render.cards.table import CardSetting
from vision.render.faces.film import FaceFilm
from vision.render.faces.standard import StandardMaker
from vision.render.viewpoint import Pose

GERMAN = ORDERS["german"]
MAKER = StandardMaker(-1, letters="AUOK", inks="drawn")
TABLE = CardSetting(-7, 54, (1600, 1200), Pose(tilt=12), wear=0.1)


def photo_of(rows, spin=0):
    film = FaceFilm("standard", replace(TABLE, pose=Pose(12, spin)), MAKER)
    film.lay_out(rows)
    return film.photo
