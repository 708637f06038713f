"""The games that can be played."""

from scorekeeper.house.games import KITS as HOUSE_KITS
from scorekeeper.kit import AnyKit
from scorekeeper.lingo.kit import LingoKit
from scorekeeper.loonacy.games import card_games
from scorekeeper.shelf import Shelf


def all_games(shelf: Shelf) -> tuple[AnyKit, ...]:
    return (LingoKit(shelf), *card_games(shelf), *(kit(shelf) for kit in HOUSE_KITS))
