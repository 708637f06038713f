"""Play makes the data: each picture that a move keeps as evidence becomes an example."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from referee.core.picture_cards import UNKNOWN as UNKNOWN_PICTURE
from referee.games.lingo.actions import Tile
from referee.games.lingo.board import EMPTY, Square
from scorekeeper.cards.taught.session import CardSession
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.session import LingoSession
from scorekeeper.games.lingo.turns import LingoLog, lays
from scorekeeper.retraining.examples import Example, game_source
from scorekeeper.retraining.tile_set import with_symbols
from scorekeeper.retraining.workshop import Workshop
from scorekeeper.session.evidence import AnyEvidence
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.log import Log
from vision.cards.inputs import overlap
from vision.labels import UNKNOWN, CardLabel, CardLabels, TileLabels

_TOUCHING = 0.03  # of overlap
_log = logging.getLogger(__name__)


class Collector:
    """Examples follow the log: a correction relabels them, and Undo or deleting drops them."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop

    def changed(self, game: str, before: AnySession, after: AnySession) -> None:
        with never_in_the_way():
            if isinstance(after, LingoSession):
                self._tiles(game_source(game), before.log, after.log, after.notes.to_lift)
            elif isinstance(after, CardSession):
                self._cards(game_source(game), after.deck_key, before.log, after.log)

    def deleted(self, game: str) -> None:
        for subject in self._workshop.subjects():
            with never_in_the_way():
                subject.examples.drop_source(game_source(game))

    def _tiles(
        self, source: str, before: LingoLog, after: LingoLog, to_lift: Sequence[Tile]
    ) -> None:
        was, now = _boards(before), _boards(after)
        if was == now or not (
            tiles := self._workshop.tile_sets.with_key(after.state.settings.tile_set)
        ):
            return
        # A tile that is seen to go may well have been there, unlike one that the players deny.
        gone = UNKNOWN if any(entry.evidence.jpeg for entry in after.entries) else EMPTY
        lying = {tile.square: UNKNOWN for tile in to_lift}
        for number in was.keys() - now.keys():
            tiles.examples.drop(f"{source}-{number}")
        for number, symbols in now.items():
            id, seen = f"{source}-{number}", after.entries[number].evidence
            if symbols == (old := was.get(number, {})):
                continue
            if seen.jpeg and seen.squares:
                top, left, rows, cols = seen.squares
                bare = TileLabels(
                    (EMPTY * cols,) * rows, bool(after.state.board.shape), (top, left)
                )
                labels = with_symbols(bare, lying | symbols)
                tiles.examples.add(Example(id, "game", labels), seen.jpeg)
            elif (kept := tiles.examples.find(id)) and kept.origin == "game":
                # Only what has changed, so that fixes made on the examples page stand.
                changes = dict.fromkeys(old.keys() - symbols.keys(), gone)
                changes |= dict(symbols.items() - old.items())
                tiles.examples.relabel(id, partial(with_symbols, symbols=changes))
            else:
                continue
            tiles.admit("".join(symbols.values()))

    def _cards(self, source: str, key: str, before: Log[Any, Any], after: Log[Any, Any]) -> None:
        was, now = ({step.move.evidence for step in log.steps} for log in (before, after))
        if was == now:
            return
        examples = self._workshop.deck(key).examples
        for number in was - now:
            examples.drop(f"{source}-{number}")
        for number, seen in enumerate(entry.evidence for entry in after.entries):
            if seen.jpeg and number in now and (labels := _clear_cards(seen)):
                examples.add(Example(f"{source}-{number}", "game", labels), seen.jpeg)


def _boards(log: LingoLog) -> dict[int, dict[Square, str]]:
    """What each entry's picture shows, by the log as it has been amended."""
    boards, doubted = {}, set[Square]()
    for step, lay in lays(log):
        unsure = {tile.square for tile in lay.tiles if not tile.sure}
        if step.move.evidence is not None:
            letters = {**step.before.board.letters, **lay.letters}
            guesses = ((doubted - lay.letters.keys()) | unsure) & letters.keys()
            boards[step.move.evidence] = letters | dict.fromkeys(guesses, UNKNOWN)
        if not lay.went_back:
            doubted = (doubted - lay.letters.keys()) | unsure
    return boards


def _clear_cards(evidence: AnyEvidence) -> CardLabels | None:
    """None unless every card was named and lies clear, since the log does not say how they lie."""
    sightings = evidence.sightings
    outlines = [np.array(one.outline) for one in sightings]
    if not sightings or any(UNKNOWN_PICTURE in one.card or one.doubts for one in sightings):
        return None
    if any(overlap(*pair) > _TOUCHING for pair in combinations(outlines, 2)):
        return None
    cards = (CardLabel((a, b, c, d)) for a, b, c, d in (one.outline for one in sightings))
    return CardLabels(tuple(cards), shows_table=False)


@contextmanager
def never_in_the_way() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        _log.warning("An example was not kept. %s", error)
    except Exception:  # The move is saved by now, so it has to reach the page too.
        _log.exception("An example was not kept")
