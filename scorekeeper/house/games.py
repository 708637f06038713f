"""The house games, in the order that the page offers them."""

from scorekeeper.house.bluff import BluffKit
from scorekeeper.house.kit import AnyHouseKit
from scorekeeper.house.mafia import MafiaKit
from scorekeeper.house.meow import MeowKit
from scorekeeper.house.merge_request import MergeRequestKit
from scorekeeper.house.mongoose import MongooseKit
from scorekeeper.house.rat_slap import RatSlapKit
from scorekeeper.house.rummy import RummyKit
from scorekeeper.house.skull import SkullKit
from scorekeeper.house.spoons import SpoonsKit
from scorekeeper.house.uno import UnoKit

KITS: tuple[type[AnyHouseKit], ...] = (
    RummyKit,
    MongooseKit,
    BluffKit,
    SpoonsKit,
    RatSlapKit,
    UnoKit,
    MeowKit,
    SkullKit,
    MergeRequestKit,
    MafiaKit,
)
