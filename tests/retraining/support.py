"""Rendered examples, and models made by renaming what the shipped letters net says."""

import shutil
import string
import sys
from functools import cache
from pathlib import Path

from scorekeeper.retraining.alphabet import layout
from scorekeeper.retraining.examples import Example
from tests.decks import tables
from tests.support import SMALL_TABLE
from vision.assets import MODELS
from vision.capture.photos import as_jpeg
from vision.labels import CardLabel, CardLabels, TileLabels
from vision.render.cards.table import CardSetting, CardTable
from vision.render.stage import Stage
from vision.tiles.grid import Grid
from vision.tiles.inputs import straighten
from vision.tiles.models import SYMBOLS_KEY

A_TO_Z = string.ascii_uppercase
WITH_ENYE = A_TO_Z.replace("N", "Ñ")  # a set whose Ñ is printed as a plain N


def laid_out(alphabet, top=1, left=1):
    rows = enumerate(layout(alphabet), top)
    return {(r, c): s for r, row in rows for c, s in enumerate(row, left) if s != "."}


@cache
def _squares(top):
    scene = Stage(SMALL_TABLE).photograph(laid_out(A_TO_Z, top))
    rows = tuple("".join(row) for row in scene.letters)
    return as_jpeg(straighten(scene.picture, Grid(scene.nodes), 48)), rows


def add_tiles(tile_set, count=3):
    for number in range(count):
        jpeg, rows = _squares(number % 2)
        named = tuple(row.translate(str.maketrans(A_TO_Z, tile_set.alphabet)) for row in rows)
        tile_set.examples.add(Example(f"photo{number}", "alphabet", TileLabels(named)), jpeg)
    return tile_set


@cache
def three_cards():
    cards = [tables.card(n + 1, n + 5, x=9 * n - 9, degrees=10 * n) for n in range(3)]
    return CardTable(CardSetting(-1, 36, (560, 400), wear=0.1)).photograph(cards)


def add_cards(deck, count=3):
    scene = three_cards()
    labels = CardLabels(tuple(CardLabel.at(corners, scene.picture) for corners in scene.corners))
    for number in range(count):
        deck.examples.add(Example(f"photo{number}", "photo", labels), as_jpeg(scene.picture))
    return deck


def models_naming(alphabet, folder):
    """Bytes added to a protocol buffer are more fields: here, one more `metadata_props`."""

    def field(number, data):
        return bytes([number << 3 | 2, len(data)]) + data

    note = field(14, field(1, SYMBOLS_KEY.encode()) + field(2, f"{alphabet}*.".encode()))
    folder.mkdir(parents=True)
    shutil.copy(MODELS / "squares.onnx", folder)
    (folder / "letters.onnx").write_bytes((MODELS / "letters.onnx").read_bytes() + note)
    return folder


_STAND_IN = """
import os, pathlib, shutil, sys, time
own, run = map(pathlib.Path, sys.argv[1:])
with (run / "starts").open("a") as starts:
    starts.write(f"{os.getpid()}\\n")
print("a library's chatter", flush=True)
print('{"stage": "Learning the letters", "share": 0.5}', flush=True)
while not (own / "finish").exists():
    time.sleep(0.05)
print((own / "finish").read_text(), flush=True)
shutil.copytree(own / "models", run / "models", dirs_exist_ok=True)
"""


class StandIn:
    """For the training process, which tests/training runs for real. It waits to be let finish."""

    def __init__(self, folder: Path):
        self._folder = folder
        self.command = (sys.executable, "-S", "-c", _STAND_IN, folder)
        models_naming(WITH_ENYE, folder / "models")

    def finish(self, last_words=""):
        (draft := self._folder / "draft").write_text(last_words)
        draft.replace(self._folder / "finish")
