"""The games of a Loonacy deck, in the order that the page offers them."""

from scorekeeper.loonacy.classic.kit import LoonacyKit
from scorekeeper.loonacy.go_fish.kit import GoFishKit
from scorekeeper.loonacy.kit import AnyCardKit
from scorekeeper.loonacy.peace.kit import PeaceKit
from scorekeeper.loonacy.rummy.kit import RummyKit
from scorekeeper.loonacy.solitaire.kit import SolitaireKit
from scorekeeper.shelf import Shelf


def card_games(shelf: Shelf) -> tuple[AnyCardKit, ...]:
    return (
        LoonacyKit(shelf),
        PeaceKit(shelf),
        GoFishKit(shelf),
        RummyKit(shelf),
        SolitaireKit(shelf),
    )
