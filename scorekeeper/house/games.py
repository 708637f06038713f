"""The house games, in the order that the page offers them."""

from scorekeeper.house.kit import AnyHouseKit
from scorekeeper.house.meow import MeowKit
from scorekeeper.house.rat_slap import RatSlapKit
from scorekeeper.house.uno import UnoKit

KITS: tuple[type[AnyHouseKit], ...] = (
    RatSlapKit,
    UnoKit,
    MeowKit,
)
