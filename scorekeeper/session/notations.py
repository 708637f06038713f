"""Bringing in a game from another program's record of its moves."""

from datetime import UTC, datetime

from scorekeeper.errors import Refused
from scorekeeper.session.log import Entry
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.records import as_json, entry_rows
from scorekeeper.session.spec import Notation
from scorekeeper.storage.database import GameRow
from scorekeeper.storage.schema import TIME


def bring_in(manager: SessionManager, notation: Notation, data: bytes, label: str) -> int:
    """Add the game in a record to the past games, and return its id."""
    try:
        settings, actions, remark = notation.read(data)
    except Refused as error:
        raise Refused(f"{label} cannot be imported. {error}") from error
    spec, settings, log = manager.opening(settings)
    for action in actions:
        log = log.plus(Entry("the imported move", (log.appending(action),)))
    log = log.with_notice(remark) if remark else log
    started, notes = datetime.now(UTC).strftime(TIME), spec.first_notes(settings, None)
    row = GameRow(0, spec.game.name, started, as_json(settings), as_json(notes), "[]")
    return manager.add_saved(row, entry_rows(log, 0))
