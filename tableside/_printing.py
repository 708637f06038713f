"""Records as text for people."""

from collections.abc import Mapping
from typing import Any

import click


def reading_text(record: Mapping[str, Any]) -> str:
    unsure = set(record["unsure"])
    lines = [
        "".join(
            click.style(f"{symbol}?", fg="yellow") if (row, col) in unsure else f"{symbol} "
            for col, symbol in enumerate(symbols)
        ).rstrip()
        for row, symbols in enumerate(record["rows"])
    ]
    key = ["? marks a square that is only a best guess."] if unsure else []
    return "\n".join([_heading(record), *lines, *key, *_saved(record), ""])


def turn_text(record: Mapping[str, Any]) -> str:
    count, removed = record["tile_score"], len(record["removed"])
    parts = [f"{_tiles(removed)} taken back"] if removed else []
    if count:
        words = record["plays"] or ["".join(tile["letter"] for tile in record["added"])]
        parts.append(f"{', '.join(words)}: {_tiles(count)} = {count}")
    notes = [f"Foul: {foul['text']}" for foul in record["fouls"]]
    notes += [f"Unsure of row {row}, column {col}." for row, col in record["unsure"]]
    summary = f"{_heading(record)}  {'; '.join(parts) or 'nothing new'}"
    return "\n    ".join([summary, *notes, *_saved(record)])


def _heading(record: Mapping[str, Any]) -> str:
    if "time" in record:
        minutes, seconds = divmod(int(record["time"]), 60)
        return click.style(f"{minutes}:{seconds:02}", bold=True)
    return click.style(click.format_filename(record["file"]), bold=True)


def _saved(record: Mapping[str, Any]) -> list[str]:
    return [f"Saved {click.format_filename(record['annotated'])}"] if "annotated" in record else []


def _tiles(count: int) -> str:
    return f"{count} tile{'' if count == 1 else 's'}"
