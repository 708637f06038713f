"""The settings, actions, state and views of Meow. Saved games hold the first two."""

from dataclasses import dataclass
from typing import TypeAlias

from referee.core import house_game as game
from referee.core import shedding
from referee.core.cards import Card, Ranks
from referee.core.game import Seat
from referee.games.meow.secret_rules import Cue, Rule


@dataclass(frozen=True)
class Settings(game.Settings):
    chairman: Seat = 0
    rules: tuple[Rule, ...] = ()  # those added in earlier games. Secret


@dataclass(frozen=True)
class Play(game.TurnAction):
    """A card goes on the pile. The first is the Chairman's to turn up."""

    card: Card
    seat: Seat | None = None


@dataclass(frozen=True)
class Penalty:
    """`player` draws a card, and is not told why."""

    player: Seat
    seat: Seat | None = None  # who gives it
    rule: int | None = None  # the added rule that it enforces, counted among its author's own
    returns: bool = False  # the top card goes back as well


@dataclass(frozen=True)
class AddRule:
    seat: Seat
    text: str
    trigger: str = ""  # the rank or the suit that brings it into play, if any does


@dataclass(frozen=True)
class Review:
    """An author owns up to having let a rule slip, or vouches that it has been obeyed."""

    seat: Seat
    rule: int  # counted among the author's own
    kept: bool


Action: TypeAlias = Play | Penalty | AddRule | Review | shedding.Shared


@dataclass(frozen=True, kw_only=True)
class State(shedding.Round):
    settings: Settings
    rules: tuple[Rule, ...]
    penalties: tuple[int, ...]
    cues: tuple[Cue, ...] = ()  # about the last move


@dataclass(frozen=True)
class Chair:
    """What only the Chairman is shown."""

    rules: tuple[str, ...]
    cues: tuple[Cue, ...]
    hands: tuple[int, ...]
    mover: Seat
    played: Seat | None  # whose the top card is taken to be
    emptied: Seat | None
    may_add: bool
    ranks: Ranks  # that a new rule can be tied to


@dataclass(frozen=True)
class View:
    players: tuple[str, ...]
    chairman: Seat
    pile: tuple[Card, ...]
    penalties: tuple[int, ...]
    winners: tuple[Seat, ...] | None
    heir: Seat  # the next game's Chairman
    own: tuple[Rule, ...] = ()  # the rules that this seat added
    chair: Chair | None = None
