"""Closing the open turn."""

from dataclasses import replace

from referee.lingo.actions import Action, Lay, Lift, Pass, PutBack, UseBoard
from scorekeeper.errors import Refused
from scorekeeper.lingo.sitting import LingoLog, Seen, Sitting
from scorekeeper.lingo.turns import lay_of, with_tiles
from scorekeeper.log import Edit, Entry


def closed(sitting: Sitting) -> Sitting:
    """Logs the tiles that have gone or returned, and then the new ones."""
    log, seen, tiles = sitting.log, sitting.seen, sitting.open_tiles
    if not tiles and not seen.changed:
        raise Refused("There are no new tiles yet: lay or type some, or tap Pass.")
    if seen.gone:
        log = log.plus(Entry("taking tiles back", _lifting(sitting), picture=seen.picture))
    if seen.back:
        log = log.plus(
            Entry("putting tiles back", (log.appending(PutBack(tuple(sorted(seen.back)))),))
        )
    if tiles:
        shape = sitting.board.shape
        sizing = [UseBoard(shape)] if shape != log.state.board.shape else []
        evidence = len(log.entries) if seen.picture else None
        edit = log.appending(*sizing, Lay(tiles), evidence=evidence)
        log = log.plus(Entry(f"{mover_name(log)}'s turn", (edit,), picture=seen.picture))
    denied = (*sitting.notes.denied, *sitting.notes.erased)
    notes = replace(sitting.notes, typed=(), denied=denied, erased=(), held=frozenset())
    unseen = {tile.square for tile in tiles} - {tile.square for tile in seen.new}
    witnessed = seen.witnessed - unseen
    return Sitting(log, notes, Seen(doubtful=seen.doubtful - unseen, witnessed=witnessed))


def mover_name(log: LingoLog) -> str:
    return log.state.settings.players[log.state.mover]


def _lifting(sitting: Sitting) -> tuple[Edit[Action], ...]:
    """The last turn's tiles take their points with them. Older ones, or a sweep of both, do not."""
    last, gone = sitting.last_lay, sitting.seen.gone
    if last is None or not gone <= lay_of(last).letters.keys():
        return (sitting.log.appending(Lift(tuple(sorted(gone)))),)
    kept = [tile for tile in lay_of(last).tiles if tile.square not in gone]
    if kept:
        return (with_tiles(last, kept),)
    # The mover plays again, so any passes since never happened.
    since = sitting.log.steps[sitting.log.steps.index(last) :]
    return tuple(Edit(s.move.id) for s in since if isinstance(s.move.action, Lay | Pass))
