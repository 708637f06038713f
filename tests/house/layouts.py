"""For the games with several piles or melds."""

from types import SimpleNamespace

from tests.house.support import PICTURE, face
from vision.cards.seen import Look


def photograph(players, *cards):
    """Each card is a name with its x and y. Nothing else is in the photo."""
    faces = tuple(face(*card) for card in cards)
    players.watcher.tracker = SimpleNamespace(see_photo=lambda _: Look(PICTURE, faces, faces))
    players.watcher.see_photo(PICTURE)


def fan(names, x, y, step=2):
    return [(name, x + step * place, y) for place, name in enumerate(names.split())]
