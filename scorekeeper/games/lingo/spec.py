"""Loony Lingo, as the scorekeeper runs it."""

import random
from dataclasses import dataclass, field, replace
from functools import partial

import msgspec

from referee.games.lingo.rules import LINGO
from referee.games.lingo.settings import MOST_PLAYERS, Settings
from scorekeeper.games.lingo import demo, scene, telling
from scorekeeper.games.lingo.aftermath import (
    with_claims_in_place,
    with_shown_themes_swapped,
    with_undone_theme_swapped,
)
from scorekeeper.games.lingo.commands import COMMANDS
from scorekeeper.games.lingo.history import history_item
from scorekeeper.games.lingo.judging import judged
from scorekeeper.games.lingo.remembering import remember_votes
from scorekeeper.games.lingo.turns import LingoSession
from scorekeeper.layouts.board import spec as board
from scorekeeper.layouts.board.table import Notes, TilesTable
from scorekeeper.library import Library
from scorekeeper.session.spec import GameSpec


@dataclass(frozen=True)
class Choices(Settings):
    """A `theme_points` of 0 is a game without themes."""

    theme_lists: tuple[str, ...] = ()  # the user's own, dealt first
    # These follow from the choices.
    themes: tuple[str, ...] = field(default=(), init=False)
    alphabet: str = field(default="", init=False)


def _settings_for(library: Library, choices: Choices) -> Settings:
    tiles = board.tile_set(library, choices.tile_set)
    points, chosen = choices.theme_points, msgspec.convert(vars(choices), Settings)
    return replace(
        chosen,
        themes=library.theme_lists.shuffled(choices.theme_lists) if points else (),
        theme_points=points or Settings.theme_points,
        stacking=choices.stacking and not choices.improv,
        tile_set=tiles.key,
        alphabet=tiles.alphabet,
    )


def _rematch(session: LingoSession) -> Settings:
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


def _completed(library: Library, before: LingoSession, after: LingoSession) -> LingoSession:
    after = with_claims_in_place(before, with_undone_theme_swapped(before, after))
    after = judged(before, after, library.judge_keeper.judge, library.theme_rulings)
    return with_shown_themes_swapped(before, after)


def _keep(library: Library, source: str, before: LingoSession, after: LingoSession) -> None:
    remember_votes(library.theme_rulings, source, before, after)
    board.keep(library, source, before, after)


def spec(library: Library) -> GameSpec[Settings, LingoSession]:
    return GameSpec[Settings, LingoSession](
        game=LINGO,
        title="Loony Lingo",
        players=range(1, MOST_PLAYERS + 1),
        pitch="Build a crossword of any words that the table will accept.",
        needs="Letter tiles",
        rank=1,
        on_board=True,
        choices=Choices,
        settings=Settings,
        notes=Notes,
        settings_for=partial(_settings_for, library),
        rematch=_rematch,
        first_notes=board.first_notes,
        demo=lambda: (demo.SETTINGS, demo.script()),
        table=partial(TilesTable, line=telling.line),
        commands=(*board.COMMANDS, *COMMANDS),
        completed=partial(_completed, library),
        scene=scene.scene,
        history_item=history_item,
        watcher=partial(board.watcher, library),
        reads_with=partial(board.reads_with, library),
        on_saved=partial(_keep, library),
    )
