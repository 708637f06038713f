"""The classic crossword game, as the scorekeeper runs it."""

from dataclasses import dataclass, replace
from functools import partial

import msgspec

from referee.core.tile_game import Pass
from referee.games.crossword.rules import CROSSWORD, PLAYERS
from referee.games.crossword.state import ChallengeCost, Settings
from scorekeeper.errors import Refused
from scorekeeper.games.crossword import exporting, gcg, history, importing, scene
from scorekeeper.games.crossword.commands import COMMANDS, CrosswordSession
from scorekeeper.layouts.board import spec as board
from scorekeeper.layouts.board.table import Notes, TilesTable
from scorekeeper.library import Library
from scorekeeper.session.names import tidy_names
from scorekeeper.session.spec import GameSpec, Notation
from scorekeeper.words.editions import USUAL


@dataclass(frozen=True)
class Choices:
    players: tuple[str, ...]
    edition: str = USUAL
    failed_challenge: ChallengeCost = "nothing"
    doubles_racks: bool = False
    word_list: str = ""
    word_hints: bool = False
    tile_set: str = ""


def _settings_for(library: Library, choices: Choices) -> Settings:
    if len(tidy_names(choices.players)) not in PLAYERS:
        raise Refused(f"Name between {PLAYERS[0]} and {PLAYERS[-1]} players.")
    if choices.word_list not in ("", *library.word_lists.names()):
        raise Refused("That word list has been deleted: choose another.")
    edition, tiles = (
        library.editions.open(choices.edition),
        board.tile_set(library, choices.tile_set),
    )
    chosen = vars(choices) | {"edition": msgspec.to_builtins(edition), "tile_set": tiles.key}
    return msgspec.convert(chosen, Settings)


def _with_forfeits(before: CrosswordSession, after: CrosswordSession) -> CrosswordSession:
    """Pass for each player who is to miss a turn, as it comes round."""
    log = after.log
    if not log.goes_on_from(before.log):
        return after
    while log.state.mover in log.state.forfeits and not log.state.ending:
        log = log.with_last_extended(log.appending(Pass()))
    return replace(after, log=log)


def spec(library: Library) -> GameSpec[Settings, CrosswordSession]:
    read = partial(importing.in_best_edition, library)
    return GameSpec[Settings, CrosswordSession](
        game=CROSSWORD,
        title="Classic crossword",
        players=PLAYERS,
        pitch="Score words by their tiles' values and the board's premium squares.",
        needs="Letter tiles",
        rank=2,
        on_board=True,
        choices=Choices,
        settings=Settings,
        notes=Notes,
        settings_for=partial(_settings_for, library),
        rematch=lambda session: session.log.state.settings,
        first_notes=board.first_notes,
        table=partial(TilesTable, line=history.line, word_lists=library.word_lists),
        commands=(*board.COMMANDS, *COMMANDS),
        completed=_with_forfeits,
        scene=scene.scene,
        history_item=history.history_item,
        notation=Notation(gcg.SUFFIX, exporting.written, read, gcg.MOST_BYTES),
        watcher=partial(board.watcher, library),
        reads_with=partial(board.reads_with, library),
        on_saved=partial(board.keep, library),
    )
