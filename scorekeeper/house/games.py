"""The house games, in the order that the page offers them."""

from scorekeeper.house.kit import AnyHouseKit
from scorekeeper.house.rat_slap import RatSlapKit

KITS: tuple[type[AnyHouseKit], ...] = (RatSlapKit,)
