"""A whole game as one file, for another computer: a zip of `game.json` and JPEGs."""

import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Raw

from scorekeeper.decks.deck import MOST_PICTURES
from scorekeeper.decks.deck_file import SNAPSHOT_BYTES, SNAPSHOT_PIXELS
from scorekeeper.errors import Refused
from scorekeeper.session.evidence import NO_EVIDENCE, SavedEvidence
from scorekeeper.session.log import VoteResult
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.names import tidy_names
from scorekeeper.session.records import SavedGame, as_json, saved_game
from scorekeeper.storage import archive
from scorekeeper.storage.album import Album, mentioned_in
from scorekeeper.storage.database import EntryRow, GameRow
from scorekeeper.storage.packed_evidence import unpacked

SUFFIX, FORMAT = ".tableside-game", 2
MOST_STEPS = 5000
MOST_BYTES = 2 * 2**30  # room for that many steps, each with the largest picture that is saved
_MANIFEST, _MANIFEST_BYTES = "game.json", 8_000_000
_EVIDENCE_BYTES, _EVIDENCE_PIXELS = 1_000_000, 4096

_Number = Annotated[int, Meta(ge=0, le=10**6)]


class _Version(msgspec.Struct):
    format: Annotated[int, Meta(ge=1)]


class _Move(msgspec.Struct):
    id: _Number
    kind: str
    action: Raw
    evidence: _Number | None


class _Edit(msgspec.Struct):
    replaces: _Number | None
    moves: list[_Move]


class _Entry(msgspec.Struct, omit_defaults=True):
    made: str
    label: Annotated[str, Meta(max_length=500)]
    edits: list[_Edit]
    undoes: _Number | None
    ruling: VoteResult | None
    evidence: SavedEvidence = NO_EVIDENCE
    scope: list[int] | None = None  # the evidence, in format 1


class _Dispute(msgspec.Struct):
    challenge: Raw
    votes: dict[int, bool]
    closed: bool


class _Manifest(_Version):
    """What is raw is the game's own, and is checked by replaying it."""

    game: str
    started: str
    settings: Raw
    notes: Raw
    disputes: Annotated[list[_Dispute], Meta(max_length=100)]
    entries: list[_Entry]

    @property
    def is_too_long(self) -> bool:
        edits = [edit for entry in self.entries for edit in entry.edits]
        moves = sum(len(edit.moves) for edit in edits)
        return max(len(self.entries), len(edits), moves) > MOST_STEPS


@dataclass(frozen=True)
class _Unpacked:
    row: GameRow
    entries: list[EntryRow]
    evidence: dict[int, str]  # the names of the members, by the number of their entry
    album: list[str]


def write(file: IO[bytes], manager: SessionManager, album: Album, game_id: int) -> None:
    """Write a saved game to `file`, with all its pictures."""
    row, entries = manager.rows(game_id)
    if (session := saved_game(row, entries, manager.specs).session).holds_secrets:
        advice = ": finish the game first" if session.standing.winners is None else ""
        raise Refused(f"That game still has secrets, which its file would give away{advice}.")
    manifest = _manifest_of(row, entries)
    text = msgspec.json.encode(manifest)
    if manifest.is_too_long or len(text) > _MANIFEST_BYTES:
        raise Refused("That game is too long to be saved as a file: export it as JSON or CSV.")
    pictures = ((name, jpeg) for name, jpeg in _pictures(manager, album, row, len(entries)) if jpeg)
    archive.write(file, chain([(_MANIFEST, text)], pictures))


def bring_in(
    manager: SessionManager,
    album: Album,
    file: IO[bytes],
    label: str,
    trial: Callable[[SavedGame], object],
) -> int:
    """Add the game in `file` to the past games, and return its id.

    `trial` raises if the game cannot be shown.
    """
    damaged = Refused(f"{label} is damaged, or is not a Tableside game file ({SUFFIX}).")
    try:
        with archive.opened_on_disk(file, MOST_BYTES, 1 + MOST_STEPS + MOST_PICTURES) as members:
            game = _unpacked(members, manager, label)
            try:
                saved = saved_game(game.row, game.entries, manager.specs)
                _check(saved)
                trial(saved)
            except Exception as error:  # Rules that are fed rubbish can fail in any way.
                raise damaged from error
            for name in game.album:
                album.keep(members.read(name))
            pictures = ((number, members.read(name)) for number, name in game.evidence.items())
            return manager.add_saved(game.row, game.entries, pictures)
    except archive.TooLarge as error:
        raise Refused(f"{label} is too large to be a game.") from error
    except archive.DAMAGE as error:
        raise damaged from error


def _manifest_of(row: GameRow, entries: list[EntryRow]) -> _Manifest:
    decode = msgspec.json.decode
    steps = [
        _Entry(
            entry.made,
            entry.label,
            decode(entry.edits, type=list[_Edit]),
            entry.undoes,
            decode(entry.ruling or "null", type=VoteResult | None),
            decode(entry.evidence, type=SavedEvidence),
        )
        for entry in entries
    ]
    disputes = decode(row.disputes, type=list[_Dispute])
    return _Manifest(
        FORMAT, row.game, row.started, Raw(row.settings), Raw(row.notes), disputes, steps
    )


def _pictures(
    manager: SessionManager, album: Album, row: GameRow, entries: int
) -> Iterator[tuple[str, bytes | None]]:
    for digest in mentioned_in(row.notes):
        yield f"album/{digest}.jpg", album.picture(digest)
    for number in range(entries):
        yield f"evidence/{number}.jpg", manager.evidence(number, row.id)


def _unpacked(members: zipfile.ZipFile, manager: SessionManager, label: str) -> _Unpacked:
    text, names = archive.read(members, _MANIFEST, _MANIFEST_BYTES), set(members.namelist())
    newer = Refused(f"{label} was saved by a newer Tableside: update to open it.")
    if msgspec.json.decode(text.decode(), type=_Version).format > FORMAT:
        raise newer
    game = msgspec.json.decode(text, type=_Manifest)
    if game.game not in manager.specs:
        raise newer
    if game.is_too_long:
        raise archive.TooLarge

    row = GameRow(
        0, game.game, game.started, *map(as_json, (game.settings, game.notes, game.disputes))
    )
    entries = [
        EntryRow(
            number,
            entry.made,
            entry.label,
            as_json(entry.edits),
            entry.undoes,
            unpacked(game.game, as_json(entry.scope or entry.evidence.without_jpeg())),
            as_json(entry.ruling) if entry.ruling else None,
        )
        for number, entry in enumerate(game.entries)
    ]
    evidence = {n: name for n in range(len(entries)) if (name := f"evidence/{n}.jpg") in names}
    album = [name for digest in mentioned_in(row.notes) if (name := f"album/{digest}.jpg") in names]
    # Each is only checked here, and read again when it is stored: all may not fit in memory.
    for name in evidence.values():
        archive.read_jpeg(members, name, _EVIDENCE_BYTES, _EVIDENCE_PIXELS)
    for name in album:
        archive.read_jpeg(members, name, SNAPSHOT_BYTES, SNAPSHOT_PIXELS)
    return _Unpacked(row, entries, evidence, album)


def _check(saved: SavedGame) -> None:
    """Raise `ValueError` for a seat or a name that no command would have let through.

    A command checks these before it logs anything, so a replay takes them on trust.
    """
    log, players = saved.session.log, saved.session.standing.players
    named = [seat for r in log.rulings for seat in (r.by, *r.yes, *r.no)]
    named += [seat for d in saved.session.disputes for seat in (d.challenge.by, *d.votes)]
    named += [line.seat for step in log.steps if (line := saved.session.table.line(step))]
    if not set(named) <= {None, *range(len(players))}:
        raise ValueError("There is no such seat.")
    if any(tidy_names([name]) != (name,) for name in players):
        raise ValueError("A name is not one.")
    if len({step.move.id for step in log.steps}) < len(log.steps):
        raise ValueError("Two moves have one number.")
