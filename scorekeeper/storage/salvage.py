"""Making a new `games.sqlite` from what can be read of a damaged one, which is never changed."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from scorekeeper import wording
from scorekeeper.errors import StoreError
from scorekeeper.storage.database import (
    ENTRY_QUERY,
    GAME_QUERY,
    PICTURE_QUERY,
    Database,
    EntryRow,
    GameRow,
    HeldGame,
    decode_leniently,
    uri_of,
)
from scorekeeper.storage.files import disk_errors
from scorekeeper.storage.packed_evidence import unpacked
from scorekeeper.storage.schema import migrate
from vision.files import move

_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_MOST_GAMES = 100_000  # A damaged id can be any number.
_PAGE_COUNT = slice(28, 32)  # in SQLite's header; at zero, the file's own size counts


def mend(path: Path) -> str:
    """Replace a damaged file with what can be rescued, keep it aside, and say what was done."""
    new, rescued = _new_file(path), 0
    with disk_errors(path.parent):
        if shutil.disk_usage(path.parent).free < (size := path.stat().st_size):
            raise StoreError(
                f"{path} is damaged, and there is no room to mend it: free some space."
            )
        new.unlink(missing_ok=True)
        with closing(Database(new)) as file:
            for game in _readable_games(path):
                file.write([game])
                rescued += 1
        kept = _free_name(path)
        with suppress(FileNotFoundError):  # The new file would be rolled back by the old journal.
            Path(f"{path}-journal").rename(f"{kept}-journal")
        move(path, kept)
        move(new, path)
    if not size:
        return (
            f"{path} was empty, so the games that it held are lost. If you have a backup, close"
            " Tableside and put it there."
        )
    games = wording.count(rescued, "game")
    return (
        f"The file of saved games was damaged. Tableside rescued what it could read ({games}),"
        f" and kept the damaged file as {kept}. Some turns may be missing."
    )


def finish_mending(path: Path) -> None:
    """Put the new file in place, if the program was stopped between `mend`'s two renamings."""
    with suppress(OSError):
        if not path.exists():
            move(_new_file(path), path)


def damaged_copies(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.stem}-damaged-*{path.suffix}"))


def _new_file(path: Path) -> Path:
    return path.with_suffix(".mending")


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-damaged-{datetime.now():%Y-%m-%d}-{n}") for n in count(1))
    return next(name for name in names if not name.exists())


def _readable_games(path: Path) -> Iterator[HeldGame]:
    """Yield the games in the order of their last opening, so that the same one is resumed."""
    with closing(_opened(path)) as db:
        found = []
        for game_id in range(1, _highest_id(db) + 1):
            with suppress(*_UNREADABLE):
                query = "SELECT coalesce(CAST(opened AS INTEGER), 0) FROM games WHERE id = ?"
                found += [(opened, game_id) for (opened,) in db.execute(query, (game_id,))]
        for _, game_id in sorted(found):
            with suppress(*_UNREADABLE):
                if None not in (row := GameRow(*db.execute(GAME_QUERY, (game_id,)).fetchone())):
                    yield _with_entries(db, row._replace(id=game_id))


def _opened(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{uri_of(path.absolute())}?immutable=1", uri=True)
    try:
        db.execute("PRAGMA writable_schema = ON")  # Only so will it read a file that is cut short.
        for query in (GAME_QUERY, ENTRY_QUERY):
            db.execute(query, (0,))
    except _UNREADABLE:
        db.close()
        db = _with_new_first_page(path)
    db.text_factory = decode_leniently
    return db


def _with_new_first_page(path: Path) -> sqlite3.Connection:
    """Open a copy with a fresh first page, which holds only the schema that all our files share."""
    db = sqlite3.connect(":memory:")
    migrate(db, 0)
    (size,) = db.execute("PRAGMA page_size").fetchone()
    data = bytearray(path.read_bytes())
    data[:size] = db.serialize()[:size]
    data[_PAGE_COUNT] = bytes(4)
    db.deserialize(data)
    return db


def _highest_id(db: sqlite3.Connection) -> int:
    """Return a bound on the game ids. Each scan stops at the damage, so all four are tried."""
    highest = 0
    for ids in ("id FROM games", "DISTINCT game_id FROM entries"):
        for order in ("ASC", "DESC"):
            with suppress(*_UNREADABLE):
                for (game_id,) in db.execute(f"SELECT {ids} ORDER BY 1 {order}"):
                    if isinstance(game_id, int) and highest < game_id < _MOST_GAMES:
                        highest = game_id
    return highest + 1  # Python's cursor reads one row ahead, and loses that at the damage.


def _with_entries(db: sqlite3.Connection, row: GameRow) -> HeldGame:
    """Return the game up to its first lost entry, since later ones may amend that one."""
    entries: list[EntryRow] = []
    try:
        while found := db.execute(
            f"{ENTRY_QUERY} AND number = ?", (row.id, len(entries))
        ).fetchone():
            entry = EntryRow(*found)._replace(number=len(entries))
            if None in (entry.made, entry.label, entry.edits, entry.evidence):
                raise sqlite3.DataError
            # The damaged file may be of an older format, which it can no longer say.
            entry = entry._replace(evidence=unpacked(row.game, entry.evidence))
            with suppress(*_UNREADABLE):
                (picture,) = db.execute(PICTURE_QUERY, (row.id, entry.number)).fetchone()
                entry = entry._replace(picture=picture if isinstance(picture, bytes) else None)
            entries.append(entry)
    except _UNREADABLE:
        row = row._replace(disputes="[]")  # They may be about turns that are lost.
    return HeldGame(row, entries)
