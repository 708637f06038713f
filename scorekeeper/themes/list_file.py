"""The themes in a text or CSV file, as Notepad and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from scorekeeper.errors import Refused
from scorekeeper.plain_text import text_of

LARGEST_LIST = 500_000  # bytes
MOST_THEMES = 5_000
LONGEST_THEME = 80

_HEADING = re.compile(r"(my |our |the )?(theme|topic|category|categorie)s?( (name|card|list)s?)?:?")
_SEPARATOR_LINE = re.compile(r"sep=(.)\r?\n")  # Excel's way to name the separator
_CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # around a list pasted from a chat
# Another script, UTF-8, or Excel's Macintosh or MS-DOS CSV, when taken for Windows-1252.
_GARBLED = re.compile(r"[À-ÿ]{4}|Ã[\xa0-¿]|[a-z][ŽÕ]|[a-z]\u201a[a-z]")
_INVISIBLE = dict.fromkeys({0x1A, 0x200B, 0xFEFF, *range(0x7F, 0xA0)} - {0x85})  # 0x85 is a space
_PREAMBLE_ROWS = 10

Row = tuple[int, list[str]]  # a line number, and the cells


def themes_in(data: bytes, is_table: bool) -> list[str]:
    """Return a file's themes. Unless it `is_table`, only tabs separate columns, not commas."""
    if len(data) > LARGEST_LIST:
        raise Refused(f"A list of themes can be {LARGEST_LIST // 1000} kB at most.")
    cells = _theme_column(_rows(_CODE_FENCE.sub("", text_of(data)), is_table))
    for line, theme in cells:
        if (odd := _GARBLED.search(theme)) and odd[0].encode("cp1252") in data:
            raise Refused(f"Line {line} is garbled: save the file as text or CSV, in UTF-8.")
        if len(theme) > LONGEST_THEME:
            raise Refused(
                f"Line {line} is longer than a theme can be ({LONGEST_THEME} characters): "
                "put each theme on a line of its own."
            )
    themes = distinct(theme for _, theme in cells)
    if not themes:
        raise Refused("That file holds no themes: put each theme on a line of its own.")
    if len(themes) > MOST_THEMES:
        raise Refused(f"A list can hold {MOST_THEMES:,} themes, and that has {len(themes):,}.")
    return themes


def distinct(themes: Iterable[str]) -> list[str]:
    """Return the themes without repeats, ignoring case."""
    first: dict[str, str] = {}
    for theme in themes:
        first.setdefault(theme.casefold(), theme)
    return list(first.values())


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def _rows(text: str, is_table: bool) -> list[Row]:
    if named := _SEPARATOR_LINE.match(text):
        return _split("\n" + text[named.end() :], named[1])
    if not is_table and "\t" not in text:
        lines = enumerate(text.splitlines(), start=1)
        return [(number, [_unquoted(tidy(line))]) for number, line in lines if tidy(line)]
    # A spreadsheet gives every row the same separators. Any other is part of a theme.
    tables = [_split(text, separator) for separator in ("\t;," if is_table else "\t")]
    widest = max(tables, key=_share_with_columns)
    return widest if _share_with_columns(widest) > 0.5 else tables[0]


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [tidy(cell) for cell in row]) for row in reader]
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read as CSV: {error}.") from error
    return [(line, cells) for line, cells in rows if any(cells)]


def _unquoted(line: str) -> str:
    """A spreadsheet quotes a cell that holds a comma, even when it saves as text."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line)
    return quoted[1].replace('""', '"').strip() if quoted else line


def _share_with_columns(rows: list[Row]) -> float:
    return sum(len(cells) > 1 for _, cells in rows) / max(len(rows), 1)


def _theme_column(rows: list[Row]) -> list[tuple[int, str]]:
    """Return the cells under a heading, or in the only column of words, or in the only row."""
    if heading := _heading(rows):
        above, column = heading
        return _column(_without_total(rows[above + 1 :]), column)
    worded = {i for _, cells in rows for i, cell in enumerate(cells) if any(map(str.isalpha, cell))}
    if len(worded) <= 1:
        return _column(rows, min(worded, default=0))
    if len(rows) == 1:
        line, cells = rows[0]
        return [(line, cell) for cell in cells if cell]
    raise Refused("That file has several columns: head the one that holds the themes “Theme”.")


def _heading(rows: list[Row]) -> tuple[int, int] | None:
    """Return the row and column of a heading such as "Theme", if there is one.

    A title may stand above it, but in the middle of a list CATEGORIES is itself a theme.
    """
    found, last_line = None, 0
    for at, (line, cells) in enumerate(rows[:_PREAMBLE_ROWS]):
        named = [i for i, cell in enumerate(cells) if _HEADING.fullmatch(cell.casefold())]
        after_notes = all(above[0].startswith("#") for _, above in rows[:at])
        opens = after_notes or (found is not None and found[0] == at - 1)
        set_apart = found is None and (line > last_line + 1 or sum(map(bool, cells)) > 1)
        if named and (opens or set_apart):
            found = at, named[0]
        last_line = line
    return found


def _without_total(rows: list[Row]) -> list[Row]:
    """Drop a last row that only sums a column of numbers."""
    last = rows[-1][1] if rows else []
    return rows[:-1] if any(last[1:]) and last[0].casefold() in ("total", "totals") else rows


def _column(rows: list[Row], column: int) -> list[tuple[int, str]]:
    return [(line, cells[column]) for line, cells in rows if any(cells[column : column + 1])]
