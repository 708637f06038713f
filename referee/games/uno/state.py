"""The settings, actions and state of Uno. Saved games hold the first two, field for field."""

from dataclasses import dataclass
from typing import TypeAlias

from referee.core import house_game as game
from referee.core import shedding
from referee.core.cards import WILDS, Card
from referee.core.game import Seat
from referee.games.uno.plays import partners, rule_on

DRAW_FOUR = "wild-draw4"


@dataclass(frozen=True)
class Settings(game.Settings):
    stacking: bool = False  # a draw card may be answered with its like, and the debt grows


@dataclass(frozen=True)
class Play(game.TurnAction):
    """One card or a pair, by whoever has the turn unless `seat` says. The first is turned up."""

    cards: tuple[Card, ...]
    seat: Seat | None = None
    excused: bool = False
    watched: bool = False  # by the camera, which misses draws: it cannot tell a last card


@dataclass(frozen=True)
class NameColour:
    colour: str


@dataclass(frozen=True)
class Regroup:
    """The top two cards were one pair and not two turns, or the other way about."""

    excused: bool = False


@dataclass(frozen=True)
class Catch:
    """This player is down to one card, and was caught before saying "Uno!"."""

    player: Seat


@dataclass(frozen=True)
class Challenge:
    """Whoever played the wild draw four has shown their hand."""

    guilty: bool  # it held the colour that was in force


Action: TypeAlias = Play | NameColour | Catch | Challenge | Regroup | shedding.Shared


@dataclass(frozen=True, kw_only=True)
class State(shedding.Round):
    settings: Settings

    @property
    def mover(self) -> Seat:
        """Who plays next. That passes over a player who can only draw what they owe."""
        force = self.force
        return (
            self.beyond(force.mover) if force.owed and not self.settings.stacking else force.mover
        )

    @property
    def colour_open(self) -> bool:
        """Whether the colour is for a player to say."""
        return bool(self.pile) and not self.foul and self.force.value in (*WILDS, None)

    @property
    def challengeable(self) -> bool:
        return bool(self.force.owed) and self.force.value == DRAW_FOUR and not self.foul

    @property
    def regrouped(self) -> tuple[tuple[Card, ...], ...]:
        """The top two cards as two turns if they were a pair, or the reverse. Empty if unlawful."""
        if len(self.pile) < 2 or self.foul or self.force.drew is not None:
            return ()
        under, top = self.pile[-2:]
        if len(top.cards) == 2:
            first = top.cards[:1]
            return () if rule_on(first, top.before).broken else (first, top.cards[1:])
        pair = under.cards + top.cards
        lone = len(self.pile) > 2 and len(under.cards) == 1 and under.seat is not None
        return (pair,) if lone and pair[1] in partners(pair[0], under.before) else ()
