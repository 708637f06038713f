"""The crossword game's settings, actions and state. Saved games hold the first two as they are."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from referee.core import tile_game
from referee.core.board import Square
from referee.core.edition import Edition
from referee.core.game import Seat
from referee.core.stock import RACK
from referee.games.crossword.scoring import Turn

Rack: TypeAlias = tuple[str, ...]
ChallengeCost: TypeAlias = Literal["nothing", "turn", "points"]


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    edition: Edition
    failed_challenge: ChallengeCost = "nothing"
    doubles_racks: bool = False  # at the end, as tournaments do
    word_list: str = ""  # its name, if words are checked
    word_hints: bool = False  # a word that is not in it is marked, with no challenge
    tile_set: str = ""  # the key of the set that the camera reads them as; "" is the usual one

    @property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(self.edition.values)


@dataclass(frozen=True)
class Adjust:
    """Points that no tile scored: a bonus for a failed challenge, or a penalty for time."""

    seat: Seat
    points: int
    reason: Literal["challenge", "time"]


@dataclass(frozen=True)
class Forfeit:
    """A player whose challenge failed is to miss their next turn."""

    seat: Seat


@dataclass(frozen=True)
class ShowRack:
    seat: Seat
    tiles: Rack


@dataclass(frozen=True)
class Finish:
    racks: tuple[Rack, ...]
    out: Seat | None  # who went out, if anyone


Action: TypeAlias = (
    tile_game.Placement
    | tile_game.Pass
    | tile_game.Exchange
    | tile_game.Lift
    | tile_game.PutBack
    | tile_game.GoFirst
    | tile_game.Recount
    | tile_game.Stop
    | tile_game.PlayOn
    | Adjust
    | Forfeit
    | ShowRack
    | Finish
)


@dataclass(frozen=True, kw_only=True)
class State(tile_game.TileState):
    settings: Settings
    totals: tuple[int, ...]
    turns: tuple[Turn, ...] = ()
    blanks: Mapping[Square, str] = field(default_factory=dict)  # their letters, once named
    scoreless: int = 0  # turns running
    forfeits: frozenset[Seat] = frozenset()
    shown: Mapping[Seat, Rack] = field(default_factory=dict)  # since play stopped

    @property
    def may_exchange(self) -> bool:
        return self.stock.bag >= RACK

    @property
    def unseen(self) -> Counter[str]:
        """The tiles in the bag and on the racks."""
        return self.settings.edition.tiles - Counter(self.board.letters.values())

    @property
    def racks(self) -> dict[Seat, Rack]:
        """Those that are known at the end. With the bag empty, the last follows from the rest."""
        known = {seat: () for seat in self.seated if not self.stock.racks[seat]} | dict(self.shown)
        rest = self.unseen - Counter(tile for rack in known.values() for tile in rack)
        unknown = [seat for seat in self.seated if seat not in known]
        if [self.stock.racks[seat] for seat in unknown] == [rest.total()]:
            known[unknown[0]] = tuple(rest.elements())
        return known
