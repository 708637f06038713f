"""The games of a Loonacy deck, in the order that the page offers them."""

from scorekeeper.loonacy.kit import AnyCardKit
from scorekeeper.loonacy.peace.kit import PeaceKit
from scorekeeper.shelf import Shelf


def card_games(shelf: Shelf) -> tuple[AnyCardKit, ...]:
    return (PeaceKit(shelf),)
