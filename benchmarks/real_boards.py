"""`python -m benchmarks.real_boards FOLDER`: labelled photos, for silent mistakes and for hands.

The folder has a `manifest.jsonl`, with a line for each photo: its `file`, its `rows`, its `kind`,
its `game` and `turn` if it has any, and whether it shows a `hand`.
"""

import argparse
import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from benchmarks.tile_table import hosted
from vision.arrays import Picture, Square
from vision.capture.photos import open_photo
from vision.errors import NoBoard
from vision.tiles.inputs import EMPTY
from vision.tiles.likeness import by_played_letters
from vision.tiles.matching import plain
from vision.tiles.models import load_models
from vision.tiles.reading import Reading, read_picture

SILENT_BAR, MARKED_BAR = 1 / 500, 2 / 100
_EMPTY_BOARD = 20  # counts as this many tiles
_EVERY = 5  # turns of a game, whose photos share most of their tiles
_A_TURN, _A_HAND = 6, 12  # seconds on view


@dataclass(frozen=True)
class Photo:
    path: Path
    tiles: dict[Square, str]
    game: str | None
    turn: int
    hand: bool

    @property
    def picture(self) -> Picture:
        return open_photo(self.path, str(self.path))


def photos_in(folder: Path) -> list[Photo]:
    lines = (folder / "manifest.jsonl").read_text("utf-8").splitlines()
    return [
        Photo(folder / r["file"], _tiles(r["rows"]), r["game"], r["turn"] or 0, bool(r.get("hand")))
        for r in map(json.loads, lines)
        if r["kind"] == "board"
    ]


def _tiles(rows: list[str]) -> dict[Square, str]:
    squares = (((r, c), letter) for r, row in enumerate(rows) for c, letter in enumerate(row))
    return {s: plain(letter).replace("Ł", "L") for s, letter in squares if letter != EMPTY}


def tally(photos: list[Photo]) -> tuple[Counter[str], Counter[str]]:
    """Of each photo alone, and of each half of its tiles with the other half already played."""
    alone, helped = Counter[str](), Counter[str]()
    for photo in photos:
        picture, truth = photo.picture, photo.tiles
        try:
            reading = read_picture(picture, load_models())
        except NoBoard:
            for count in (alone, helped):
                count.update(dict.fromkeys(("tiles", "wrong", "silent"), len(truth)))
            continue
        squares = reading.symbols.keys() | truth.keys()
        alone.update(_counted(reading, truth, squares), tiles=0 if truth else _EMPTY_BOARD)
        for parity in (0, 1):
            half = {square for square in squares if sum(square) % 2 == parity}
            known = {s: truth[s] for s in (truth.keys() & reading.symbols.keys()) - half}
            helped.update(_counted(by_played_letters(picture, reading, known), truth, half))
    return alone, helped


def _counted(reading: Reading, truth: dict[Square, str], squares: set[Square]) -> dict[str, int]:
    read, unsure = reading.tiles, squares & set(reading.unsure)
    wrong = {square for square in squares if read.get(square) != truth.get(square)}
    tiles = len(squares & (read.keys() | truth.keys())) if truth else 0
    return {
        "tiles": tiles,
        "wrong": len(wrong),
        "silent": len(wrong - unsure),
        "marked": len(unsure),
    }


def withstands(hand: Photo, game: list[Photo]) -> bool:
    """Whether the turn under a resting hand stays open, and is then scored whole."""
    before = [photo for photo in game if photo.tiles.items() < hand.tiles.items()][-1]
    after = next(photo for photo in game if photo.tiles.items() >= hand.tiles.items())
    with hosted() as table:
        table.film(before.picture, _A_TURN)
        # Whatever lies there when the hand comes is waiting to be scored.
        if after.tiles == hand.tiles:
            table.film(after.picture, 1)
        log = table.session.log
        table.film(hand.picture, _A_HAND)
        held = table.session.log is log and not table.session.table.seen.gone
        table.film(after.picture, _A_TURN)
        one_more = len(table.session.log.entries) == len(log.entries) + 1
        return held and one_more and table.letters == after.tiles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not (folder / "manifest.jsonl").is_file():
        parser.error(f"{folder} has no manifest.jsonl")
    photos = photos_in(folder)
    alone, helped = tally([p for p in photos if not p.hand and not (p.game and p.turn % _EVERY)])
    silent, marked = (alone[key] / alone["tiles"] for key in ("silent", "marked"))
    print(f"silently wrong: {silent:.2%} of tiles (bar {SILENT_BAR:.2%})")
    print(f"marked unsure: {marked:.2%} (bar {MARKED_BAR:.2%})")
    for name, count in (("alone", alone), ("with half the tiles played", helped)):
        print(f"{name}: {count['wrong']} wrong, {count['marked']} marked, of {alone['tiles']}")
    helps = helped["wrong"] <= alone["wrong"] and helped["marked"] < alone["marked"]

    hands, failed = [photo for photo in photos if photo.hand], []
    for hand in hands:
        game = [p for p in photos if p.game and p.path.parent == hand.path.parent]
        if not withstands(hand, sorted(game, key=lambda photo: photo.turn)):
            failed.append(hand.path.name)
    print(f"hands that closed a turn or lost a tile: {len(failed)} of {len(hands)}", *failed)
    sys.exit(silent > SILENT_BAR or marked > MARKED_BAR or not helps or bool(failed))


if __name__ == "__main__":
    main()
