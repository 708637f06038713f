"""A session as the rows that the store keeps, and back again."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import msgspec

from scorekeeper.errors import StoreError
from scorekeeper.session.evidence import SavedEvidence
from scorekeeper.session.game_session import AnySession, Dispute, GameSession
from scorekeeper.session.log import Edit, Entry, Log, Move, VoteResult
from scorekeeper.session.spec import AnySpec
from scorekeeper.storage.database import EntryRow, GameRow
from scorekeeper.storage.schema import TIME
from vision.capture.photos import as_jpeg, fitted, open_photo

LARGEST_PICTURE = 250_000  # bytes


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: datetime
    spec: AnySpec
    session: AnySession


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def entry_rows(log: Log[Any, Any], first: int) -> list[EntryRow]:
    names = {kind: name for name, kind in log.game.actions.items()}
    return [
        EntryRow(
            number,
            entry.made.strftime(TIME),
            entry.label,
            as_json([_edit_as_data(edit, names) for edit in entry.edits]),
            entry.undoes,
            as_json(entry.evidence.without_jpeg()),
            as_json(entry.ruling) if entry.ruling else None,
            entry.evidence.jpeg and _capped(entry.evidence.jpeg),
        )
        for number, entry in enumerate(log.entries[first:], first)
    ]


def saved_game(row: GameRow, entries: list[EntryRow], specs: Mapping[str, AnySpec]) -> SavedGame:
    if (spec := specs.get(row.game)) is None:
        raise StoreError("That game was saved by a newer Tableside: update to open it.")
    try:
        opening = spec.game.start(msgspec.json.decode(row.settings, type=spec.settings))
        log = Log(spec.game, opening, tuple(_entry(entry, spec.game.actions) for entry in entries))
        _ = log.steps
        disputes = tuple(_dispute(data, spec) for data in msgspec.json.decode(row.disputes))
        notes = msgspec.json.decode(row.notes, type=spec.notes)
        return SavedGame(
            row.id, _time(row.started), spec, GameSession(log, notes, spec.table, disputes)
        )
    except Exception as error:  # Rules that are fed rubbish can fail in any way.
        raise StoreError(
            f"The game of {row.started!s:.10} is damaged, and cannot be opened."
        ) from error


def _capped(jpeg: bytes) -> bytes:
    """Return a JPEG shrunk to the size limit. Outlines are in shares of it, so they still fit."""
    if len(jpeg) > LARGEST_PICTURE:
        picture = open_photo(io.BytesIO(jpeg), "The evidence")
        while len(jpeg) > LARGEST_PICTURE:
            picture = fitted(picture, int(0.8 * max(picture.shape)))
            jpeg = as_jpeg(picture, quality=70)
    return jpeg


def _time(text: str) -> datetime:
    time = datetime.strptime(text, TIME).replace(tzinfo=UTC)
    time.astimezone()  # Raises for one that cannot be shown: on Windows, any before 1970.
    return time


def _entry(row: EntryRow, kinds: Mapping[str, type[Any]]) -> Entry[Any]:
    return Entry(
        row.label,
        tuple(_edit(data, kinds) for data in msgspec.json.decode(row.edits)),
        row.undoes,
        evidence=msgspec.json.decode(row.evidence, type=SavedEvidence).without_jpeg(),
        ruling=msgspec.json.decode(row.ruling, type=VoteResult) if row.ruling else None,
        made=_time(row.made),
    )


def _edit_as_data(edit: Edit[Any], names: Mapping[type[Any], str]) -> dict[str, object]:
    moves = [
        {"id": m.id, "kind": names[type(m.action)], "action": m.action, "evidence": m.evidence}
        for m in edit.moves
    ]
    return {"replaces": edit.replaces, "moves": moves}


def _edit(data: Mapping[str, Any], kinds: Mapping[str, type[Any]]) -> Edit[Any]:
    moves = (
        Move(move["id"], msgspec.convert(move["action"], kinds[move["kind"]]), move["evidence"])
        for move in data["moves"]
    )
    return Edit(data["replaces"], tuple(moves))


def _dispute(data: Mapping[str, Any], spec: AnySpec) -> Dispute:
    votes = {int(seat): yes for seat, yes in data["votes"].items()}
    return Dispute(msgspec.convert(data["challenge"], spec.any_command), votes, data["closed"])
