"""Mafia at the table: the referee moderates through the phones, and needs no camera."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Self

from referee.core.game import Impossible, Seat
from referee.games.mafia.rules import (
    Accuse,
    Action,
    Banish,
    Dawn,
    Dusk,
    Leave,
    Mafia,
    Pick,
    Settings,
    StandIn,
    State,
    View,
    roles_for,
)
from scorekeeper.cards.indexed.session import HouseSession, Notes
from scorekeeper.cards.indexed.spec import HouseSpec
from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.cards.session import Told
from scorekeeper.errors import Refused
from scorekeeper.games.mafia import scene as mafia_scene
from scorekeeper.session.log import Step
from scorekeeper.session.names import tidy_names
from scorekeeper.session.scene import Group, Scene
from scorekeeper.session.spec import SessionOwner
from scorekeeper.session.watching import Sight
from vision.arrays import Picture
from vision.capture.video import Frame
from vision.tiles.grid import Grid


@dataclass(frozen=True)
class MafiaSession(HouseSession[State, Action, View, Notes]):
    racing = (Pick, StandIn, Dawn, Accuse, Dusk, Banish)
    private = (Pick,)
    amendable = False  # What a replay made of one tap fewer would tell whose tap mattered.

    def told(self, before: View, action: Action, after: View) -> Told | None:
        players = self.settings.players
        ended = len(after.past) > len(before.past)
        then = mafia_scene.result(after, players) if ended else ""
        match action:
            case Pick(seat, _, target) | StandIn(seat, _, target) if self.is_over:
                words = f"({self.view().roles[seat]}) picked {players[target]}"
            case StandIn(seat):
                words = "tapped on the shared screen"
            case Accuse(seat, _, target):
                words = f"voted for {'nobody' if target is None else players[target]}"
            case Leave(seat):
                words = "left the game"
            case _:
                return (None, then) if ended else None
        return seat, f"{words}. {then}" if ended else words

    def take_back_notice(self, step: Step[State, Action]) -> str | None:
        """A dawn gets its notice even if no detective is left, since that is itself a secret.

        To see the game go on without a player also tells something of their role.
        """
        before, after, action = step.before, step.verdict.state, step.move.action
        if after.winners is not None:
            move, shown = "The end of the game", "every role"
        elif after.past != before.past and before.now.night:
            move, shown = f"The end of night {before.now.round}", "its result and any finding"
        elif after.past != before.past:
            move, shown = f"The end of day {before.now.round}", "its result"
        elif isinstance(action, Leave):
            move, shown = f"{self.settings.players[action.seat]}'s leaving", "its result"
        else:
            return None
        return f"{move} was taken back, after {shown} had been shown."

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return step.verdict.state.past != step.before.past and not self.is_over

    def drawn(self, view: View) -> Iterator[Group]:
        return mafia_scene.cards(view, self.settings.players)

    def scene(self, view: View, seat: Seat | None) -> Scene:
        return mafia_scene.scene(view, seat, self.settings.players)

    def acted(self, action: Action) -> Self:
        """Log an action, unless it changes nothing: a repeated tap is no step of Undo."""
        after = super().acted(action)
        return self if after.log.state == self.log.state else after


class NoCameraWatcher(HouseWatcher):
    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None:
        self.sight = Sight(blind=False)

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        raise Refused("Mafia is played on the phones, so there is nothing to photograph.")


class MafiaSpec(HouseSpec[Settings, MafiaSession]):
    game, settings, session = Mafia(), Settings, MafiaSession
    secret_seats = True
    extras = "a phone each, no cards"
    rank = 16
    pitch = "Find the mafia among you, before they get you all."

    def settings_for(self, choices: Settings) -> Settings:
        roles = []
        with suppress(Impossible):  # The referee says what is wrong, starting with the players.
            roles = list(roles_for(len(tidy_names(choices.players)), choices.jacks))
        SystemRandom().shuffle(roles)
        return replace(choices, roles=tuple(roles), deck="")

    def watcher(self, manager: SessionOwner) -> NoCameraWatcher:
        return NoCameraWatcher(manager, self.reader)


SPEC = MafiaSpec
