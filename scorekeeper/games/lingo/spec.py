"""Loony Lingo, as the scorekeeper runs it."""

import random
from dataclasses import dataclass, replace

import msgspec

from referee.core.stock import RACK
from referee.games.lingo.rules import LINGO
from referee.games.lingo.settings import MOST_PLAYERS, MOST_TILES, Settings
from scorekeeper.errors import Refused
from scorekeeper.games.lingo import demo, scene
from scorekeeper.games.lingo.aftermath import (
    with_claims_in_place,
    with_shown_themes_swapped,
    with_undone_theme_swapped,
)
from scorekeeper.games.lingo.commands import COMMANDS
from scorekeeper.games.lingo.history import history_item
from scorekeeper.games.lingo.judging import judged
from scorekeeper.games.lingo.session import LingoSession
from scorekeeper.games.lingo.turns import LingoStep
from scorekeeper.layouts.board import spec as board
from scorekeeper.layouts.board.spec import BoardSpec
from scorekeeper.library import Library
from scorekeeper.session.scene import HistoryItem, Scene, Viewer


@dataclass(frozen=True)
class Choices(Settings):
    """A `theme_points` of 0 is a game without themes."""

    theme_lists: tuple[str, ...] = ()  # the user's own, dealt first


class LingoSpec(BoardSpec[Settings, LingoSession]):
    title, game, players = "Loony Lingo", LINGO, range(1, MOST_PLAYERS + 1)
    tiles = range(RACK, MOST_TILES + 1)  # in a set
    rank = 1
    pitch = "Build a crossword of any words that the table will accept."
    choices, settings, session = Choices, Settings, LingoSession
    commands = (*board.COMMANDS, *COMMANDS)

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.demo = lambda: (demo.SETTINGS, demo.frames())

    def settings_for(self, choices: Choices) -> Settings:
        if (tiles := self._library.workshop.tile_sets.with_key(choices.tile_set)) is None:
            raise Refused("That tile set has been deleted: choose another.")
        points, chosen = choices.theme_points, msgspec.convert(vars(choices), Settings)
        return replace(
            chosen,
            themes=self._library.theme_lists.shuffled(choices.theme_lists) if points else (),
            theme_points=points or Settings.theme_points,
            stacking=choices.stacking and not choices.improv,
            tile_set=tiles.key,
            alphabet=tiles.alphabet,
        )

    def rematch(self, session: LingoSession) -> Settings:
        """Return the same settings, with the themes going on from where they were."""
        state = session.log.state
        deck = state.themes.deck
        return replace(
            state.settings,
            players=tuple(state.players[seat] for seat in state.seated),
            themes=tuple(dict.fromkeys((*state.themes.undealt, *random.sample(deck, len(deck))))),
            improv=state.board.shape is None,
            shape=state.board.shape or state.settings.shape,
        )

    def scene(self, session: LingoSession, viewer: Viewer) -> Scene:
        return scene.scene(session, viewer)

    def history_item(
        self, session: LingoSession, step: LingoStep, viewer: Viewer
    ) -> HistoryItem | None:
        return history_item(session, step, viewer)

    def completed(self, before: LingoSession, after: LingoSession) -> LingoSession:
        judge = self._library.judge_keeper.judge
        after = with_claims_in_place(before, with_undone_theme_swapped(before, after))
        after = judged(before, after, judge) if judge else after
        return with_shown_themes_swapped(before, after)


SPEC = LingoSpec
