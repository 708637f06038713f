"""A sitting as the rows that the store keeps, and back again."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import msgspec

from scorekeeper.errors import StoreError
from scorekeeper.evidence import SavedEvidence
from scorekeeper.game_file import EntryRow, GameRow
from scorekeeper.kit import AnyKit
from scorekeeper.log import Edit, Entry, Log, Move, Ruling
from scorekeeper.schema import TIME
from scorekeeper.sitting import AnySitting, Dispute
from vision.photos import as_jpeg, fitted, open_photo

LARGEST_PICTURE = 250_000  # bytes


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: datetime
    kit: AnyKit
    sitting: AnySitting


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


def saved_game(row: GameRow, entries: list[EntryRow], kits: Mapping[str, AnyKit]) -> SavedGame:
    if (kit := kits.get(row.game)) is None:
        raise StoreError("That game was saved by a newer Tableside: update to open it.")
    try:
        opening = kit.game.start(msgspec.json.decode(row.settings, type=kit.settings))
        log = Log(kit.game, opening, tuple(_entry(entry, kit.game.actions) for entry in entries))
        _ = log.steps
        disputes = tuple(_dispute(data, kit) for data in msgspec.json.decode(row.disputes))
        notes = msgspec.json.decode(row.notes, type=kit.notes)
        return SavedGame(
            row.id, _time(row.started), kit, kit.sitting(log, notes, disputes=disputes)
        )
    except Exception as error:  # Rules that are fed rubbish can fail in any way.
        raise StoreError(
            f"The game of {row.started!s:.10} is damaged, and cannot be opened."
        ) from error


def _capped(jpeg: bytes) -> bytes:
    """What points into a picture does so by shares of its size, so it may be shrunk."""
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
        ruling=msgspec.json.decode(row.ruling, type=Ruling) if row.ruling else None,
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


def _dispute(data: Mapping[str, Any], kit: AnyKit) -> Dispute:
    votes = {int(seat): yes for seat, yes in data["votes"].items()}
    return Dispute(msgspec.convert(data["challenge"], kit.any_command), votes, data["closed"])
