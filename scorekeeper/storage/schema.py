"""The tables of `games.sqlite`, and how each older format becomes the next."""

import json
import sqlite3

from scorekeeper.storage.packed_evidence import unpacked

TIME = "%Y-%m-%d %H:%M:%S"  # as SQLite writes it, in UTC


def _to_format_1(db: sqlite3.Connection) -> None:
    db.execute("""
        CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            settings TEXT NOT NULL,
            notes TEXT NOT NULL
        )""")
    db.execute("""
        CREATE TABLE entries (
            game_id INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            label TEXT NOT NULL,
            edits TEXT NOT NULL,
            undoes INTEGER,
            picture BLOB,
            PRIMARY KEY (game_id, number)
        )""")


def _to_format_2(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE games ADD COLUMN disputes TEXT NOT NULL DEFAULT '[]'")
    db.execute("ALTER TABLE games ADD COLUMN opened INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE entries ADD COLUMN scope TEXT NOT NULL DEFAULT '[]'")
    db.execute("ALTER TABLE entries ADD COLUMN ruling TEXT")
    query = """
        SELECT id, settings, (SELECT count(*) FROM entries WHERE game_id = games.id) FROM games"""
    for game_id, settings, entries in db.execute(query).fetchall():
        updated = _with_piles_written_out(settings, entries + 1)
        db.execute("UPDATE games SET settings = ? WHERE id = ?", (updated, game_id))


def _with_piles_written_out(text: str, rounds: int) -> str:
    """Repeat the themes to last `rounds`, as format 1 did whenever a seat's pile ran out."""
    try:
        settings = json.loads(text)
        themes, seats = settings["themes"], len(settings["players"])
    except (ValueError, KeyError, TypeError):  # One damaged game must not lock up the others.
        return text
    piles = [themes[seat::seats] for seat in range(seats)]
    if not all(piles) or rounds <= len(piles[-1]):
        return text
    settings["themes"] = [pile[n % len(pile)] for n in range(rounds) for pile in piles]
    return json.dumps(settings, ensure_ascii=False)


def _to_format_3(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE entries RENAME COLUMN scope TO evidence")
    query = "SELECT entries.rowid, game, evidence FROM entries JOIN games ON games.id = game_id"
    rows = [(unpacked(game, text), row) for row, game, text in db.execute(query).fetchall()]
    db.executemany("UPDATE entries SET evidence = ? WHERE rowid = ?", rows)


_STEPS = (_to_format_1, _to_format_2, _to_format_3)
FORMAT_VERSION = len(_STEPS)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Bring the database from `version` up to date, in one transaction."""
    with db:
        db.execute("BEGIN")
        for step in _STEPS[version:]:
            step(db)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
