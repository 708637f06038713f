"""`tableside theme`: which plays fit their themes."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from scorekeeper.storage.home import home
from scorekeeper.themes.download import MODEL, download, named_folder
from tableside._commands.shared import any_path, download_bar, json_flag, report
from tableside._printing import Record

if TYPE_CHECKING:
    from scorekeeper.themes.judge import Judge
    from scorekeeper.themes.rulings import ThemeRulings

_NO_OPINION = dict.fromkeys(
    ("theme", "play", "related", "confident", "chance", "reading", "reason")
)


@click.command()
@click.argument("pairs", type=click.File("rb"))
@click.option(
    "--model",
    type=any_path,
    metavar="FOLDER",
    help="Read the judge's model from here, and download nothing."
    f" Default: ${MODEL.folder_variable}.",
)
@json_flag
def theme(pairs: BinaryIO, model: Path | None, as_json: bool) -> None:
    """Say whether plays fit their themes.

    PAIRS is a file, or - for standard input. Each line is a theme, a tab and a play, with * for
    a wildcard. The first use downloads the judge's model.
    """
    from scorekeeper.themes.judge import Judge  # Here, so that other commands start sooner.
    from scorekeeper.themes.rulings import ThemeRulings

    judge = Judge(model or named_folder() or _downloaded(home() / "judge"))
    report(_records(judge, ThemeRulings(home()), pairs), as_json, _as_text, "reading")


def _downloaded(folder: Path) -> Path:
    if not MODEL.is_intact(folder):
        with download_bar(MODEL) as on_progress:
            download(folder, on_progress)
    return folder


def _lines(pairs: BinaryIO) -> Iterator[str]:
    """Return the lines, in UTF-8 or in the marked UTF-16 that PowerShell and Excel write."""
    stream = io.BufferedReader(pairs)  # type: ignore[type-var]
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", errors="replace")


def _records(judge: "Judge", rulings: "ThemeRulings", pairs: BinaryIO) -> Iterator[Record]:
    for number, line in enumerate(_lines(pairs), start=1):
        if not line.strip():
            continue
        fields = [field.strip() for field in line.strip().split("\t")]
        if "\ufffd" in line:
            yield _refusal(pairs, f"Line {number} is not UTF-8 text.")
        elif len(fields) != 2:
            yield _refusal(pairs, f"Line {number} is not a theme, a tab and a play.")
        else:
            (opinion,) = judge.opinions(fields[0], fields[1:])
            if ruling := rulings.find(*fields):
                fits, reason = ruling.fits, ruling.reason
                opinion = replace(opinion, chance=float(fits), confident=fits, reason=reason)
            yield {
                "theme": fields[0],
                "play": fields[1],
                "related": opinion.related,
                "confident": opinion.confident,
                "chance": round(opinion.chance, 3),
                "reading": opinion.reading,
                "reason": opinion.reason,
            }


def _refusal(pairs: BinaryIO, error: str) -> Record:
    return {"file": pairs.name, **_NO_OPINION, "error": error}


def _as_text(record: Record) -> str:
    if record["chance"] == 0.5:
        return f"The judge cannot tell whether {record['play']} fits {record['theme']}"
    verdict = "fits" if record["confident"] else "may fit" if record["related"] else "does not fit"
    respelled = record["reading"] != record["play"].upper()
    play = f"{record['play']}, read as {record['reading']}," if respelled else record["play"]
    return f"{play} {verdict} {record['theme']} ({record['chance']:.0%}): {record['reason']}"


COMMANDS = (theme,)
