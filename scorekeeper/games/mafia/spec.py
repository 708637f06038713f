"""Mafia at the table: the referee moderates through the phones, and needs no camera."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom
from typing import TypeAlias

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
from scorekeeper.cards.indexed.pieces import HouseTable, Notes
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.cards.table import Told
from scorekeeper.errors import Refused
from scorekeeper.games.mafia import scene as mafia_scene
from scorekeeper.library import Library
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.names import tidy_names
from scorekeeper.session.scene import Group, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.session.watching import Sight
from vision.arrays import Picture
from vision.capture.video import Frame
from vision.tiles.grid import Grid

MafiaSession: TypeAlias = GameSession[State, Action, Notes, "MafiaTable"]


class MafiaTable(HouseTable[State, Action, View, Notes]):
    racing = (Pick, StandIn, Dawn, Accuse, Dusk, Banish)
    private = (Pick,)
    amendable = False  # What a replay made of one tap fewer would tell whose tap mattered.

    def told(self, before: View, action: Action, after: View) -> Told | None:
        players = self.log.state.players
        ended = len(after.past) > len(before.past)
        then = mafia_scene.result(after, players) if ended else ""
        match action:
            case Pick(seat, _, target) | StandIn(seat, _, target) if self.session.is_over:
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
            move, shown = f"{self.log.state.players[action.seat]}'s leaving", "its result"
        else:
            return None
        return f"{move} was taken back, after {shown} had been shown."

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return step.verdict.state.past != step.before.past and not self.session.is_over

    def drawn(self, view: View) -> Iterator[Group]:
        return mafia_scene.cards(view, self.log.state.players)

    def acted(self, action: Action) -> MafiaSession:
        """Log an action, unless it changes nothing: a repeated tap is no step of Undo."""
        after = super().acted(action)
        return self.session if after.log.state == self.log.state else after


def _scene(session: MafiaSession, view: View, seat: Seat | None) -> Scene:
    return mafia_scene.scene(view, seat, session.log.state.players)


class NoCameraWatcher(HouseWatcher):
    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None:
        self.sight = Sight(blind=False)

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        raise Refused("Mafia is played on the phones, so there is nothing to photograph.")


def _dealt(choices: Settings) -> Settings:
    roles = []
    with suppress(Impossible):  # The referee says what is wrong, starting with the players.
        roles = list(roles_for(len(tidy_names(choices.players)), choices.jacks))
    SystemRandom().shuffle(roles)
    return replace(choices, roles=tuple(roles), deck="")


def spec(library: Library) -> GameSpec[Settings, MafiaSession]:
    pitch = "Find the mafia among you, before they get you all."
    house = house_spec(
        library,
        Mafia(),
        Settings,
        MafiaTable,
        _scene,
        pitch,
        rank=16,
        extras="a phone each, no cards",
        watcher=NoCameraWatcher,
    )
    return replace(
        house,
        secret_seats=True,
        settings_for=_dealt,
        rematch=lambda session: _dealt(session.log.state.settings),
    )
