"""Loony Lingo, as the scorekeeper runs it."""

import random
from dataclasses import replace

import msgspec

from referee.games.lingo.rules import LINGO
from referee.games.lingo.settings import MOST_PLAYERS, Settings
from scorekeeper.errors import Refused
from scorekeeper.games.lingo import demo
from scorekeeper.games.lingo.aftermath import (
    with_claims_in_place,
    with_shown_themes_swapped,
    with_undone_theme_swapped,
)
from scorekeeper.games.lingo.commands import COMMANDS
from scorekeeper.games.lingo.judging import judged
from scorekeeper.games.lingo.session import LingoSession
from scorekeeper.layouts.board.collecting import keep_examples
from scorekeeper.layouts.board.session import Notes
from scorekeeper.layouts.board.watcher import BoardWatcher
from scorekeeper.library import Library
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.spec import GameSpec, SessionOwner
from vision.tiles.models import Models, load_models


class Choices(msgspec.Struct):
    settings: Settings
    theme_lists: tuple[str, ...] | None = ()  # the user's own, dealt first; None for no themes


class LingoSpec(GameSpec[Settings, LingoSession]):
    title, game = "Loony Lingo", LINGO
    players, needs = range(1, MOST_PLAYERS + 1), "Letter tiles"
    rank = 1
    pitch = "Build a crossword of any words that the table will accept."
    choices, settings, session, notes, commands = Choices, Settings, LingoSession, Notes, COMMANDS

    def __init__(self, library: Library) -> None:
        self._library = library
        self.demo = lambda: (demo.SETTINGS, demo.frames())

    def settings_for(self, choices: Choices) -> Settings:
        lists = choices.theme_lists
        themes = () if lists is None else self._library.theme_lists.shuffled(lists)
        if (tiles := self._library.workshop.tile_sets.with_key(choices.settings.tile_set)) is None:
            raise Refused("That tile set has been deleted: choose another.")
        return replace(choices.settings, themes=themes, tile_set=tiles.key, alphabet=tiles.alphabet)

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

    def watcher(self, manager: SessionOwner) -> BoardWatcher:
        now = manager.snapshot
        return BoardWatcher(manager, self.reads_with(None if now.is_demo else now.session))

    def reads_with(self, session: AnySession | None) -> Models:
        """Return the game's tile models, or the shipped ones if its tile set has been deleted."""
        if not isinstance(session, LingoSession):
            return load_models()
        tiles = self._library.workshop.tile_sets.with_key(session.log.state.settings.tile_set)
        return tiles.models() if tiles else load_models()

    def first_notes(self, settings: Settings, last: AnySession | None) -> Notes:
        """Return notes that mark the last game's tiles, which may still lie there, as no turn."""
        if not isinstance(last, LingoSession):
            return Notes()
        held = frozenset(map(last.board.from_top_left, (*last.notes.held, *last.board.letters)))
        players = enumerate(last.log.state.players)
        patient = {name for seat, name in players if seat in last.notes.waits_for_done}
        waits = frozenset(seat for seat, name in enumerate(settings.players) if name in patient)
        return Notes(held=held, waits_for_done=waits, countdown=last.notes.countdown)

    def keep_examples(self, source: str, before: LingoSession, after: LingoSession) -> None:
        keep_examples(self._library.workshop, source, before.log, after.log, after.notes.to_lift)

    def completed(self, before: LingoSession, after: LingoSession) -> LingoSession:
        judge = self._library.judge_keeper.judge
        after = with_claims_in_place(before, with_undone_theme_swapped(before, after))
        after = judged(before, after, judge) if judge else after
        return with_shown_themes_swapped(before, after)


SPEC = LingoSpec
