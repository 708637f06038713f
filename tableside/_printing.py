"""The commands' records, as text for people to read."""

from typing import Any, TypeAlias

import click

from scorekeeper.wording import count

Record: TypeAlias = dict[str, Any]  # one line of `--json`

_NO_PLAY = {
    "pass": "a pass",
    "exchange": "an exchange",
    "challenge": "a failed challenge",
    "time": "over time",
    "rack": "tiles left",
}


def warn(text: str) -> None:
    """Print to standard error. The text may hold a file name that is not valid Unicode."""
    click.echo(click.format_filename(text), err=True)


def reading_text(record: Record) -> str:
    unsure = set(record["unsure"])
    lines = [
        "".join(
            click.style(f"{symbol}?", fg="yellow") if (row, col) in unsure else f"{symbol} "
            for col, symbol in enumerate(symbols)
        ).rstrip()
        for row, symbols in enumerate(record["rows"])
    ]
    key = ["? marks a square that is only a best guess."] if unsure else []
    if record["grid_in_doubt"]:
        key = ["The grid is in doubt, and may be a row off: show all four edges of the board."]
    return "\n".join([heading(record), *lines, *key, *_cut_off(record), *_saved(record), ""])


def turn_text(record: Record) -> str:
    laid, removed = record["tile_score"], len(record["removed"])
    parts = [f"{count(removed, 'tile')} taken back"] if removed else []
    if laid:
        words = record["plays"] or ["".join(tile["letter"] for tile in record["added"])]
        parts.append(f"{', '.join(words)}: {count(laid, 'tile')} = {record.get('points', laid)}")
    elif record.get("points") or "kind" in record:
        parts = [f"{parts[0] if parts else _NO_PLAY[record['kind']]}: {record['points']}"]
    notes = [f"Foul: {foul['text']}" for foul in record["fouls"]]
    notes += [f"Unsure of row {row}, column {col}." for row, col in record["unsure"]]
    summary = f"{heading(record)}  {'; '.join(parts) or 'nothing new'}"
    return "\n    ".join([summary, *notes, *_cut_off(record), *_saved(record)])


def heading(record: Record) -> str:
    if "line" in record:
        return click.style(f"{record['line']:3} {record['player']}", bold=True)
    if "time" in record:
        minutes, seconds = divmod(int(record["time"]), 60)
        return click.style(f"{minutes}:{seconds:02}", bold=True)
    return click.style(click.format_filename(record["file"]), bold=True)


def _cut_off(record: Record) -> list[str]:
    return ["The board is cut off by the edge of the picture."] if record["cut_off"] else []


def _saved(record: Record) -> list[str]:
    return [f"Saved {click.format_filename(record['annotated'])}"] if "annotated" in record else []
