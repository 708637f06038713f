"""One set of tiles: its alphabet, its examples, and the models that read it."""

import string
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.retraining.alphabet import MOST_LETTERS, labelled_layout, tidy_alphabet
from scorekeeper.retraining.examples import Example, Examples, photo_source
from scorekeeper.retraining.splitting import Split
from scorekeeper.retraining.subject import Evaluation, Subject
from scorekeeper.storage import saved
from vision.arrays import Picture, Square
from vision.capture.photos import as_jpeg
from vision.labels import UNKNOWN, Plan, TileLabels
from vision.tiles.inputs import BLANK, EMPTY
from vision.tiles.locate import survey_by_hand
from vision.tiles.models import Models, TileNet, load_models
from vision.tiles.reading import SURE, read_squares

SET_FILE = "set.json"
_NO_LETTER = BLANK + EMPTY + UNKNOWN


class TileSetInfo(saved.Saved, frozen=True):
    name: str
    alphabet: str = string.ascii_uppercase


class TileSet(Subject[TileLabels]):
    kind, thing, fewest_things = "tiles", "tile", 30
    how_to_add = "Play a game with the camera on, or photograph the alphabet."

    def __init__(self, folder: Path, info: TileSetInfo) -> None:
        super().__init__(folder.name, info.name, folder)
        self.alphabet = info.alphabet
        self.examples = Examples(folder, Example[TileLabels])

    def models(self) -> Models:
        return self._load(self.versions.folder_in_use, load_models, _retrained)

    def set_alphabet(self, text: str) -> None:
        alphabet = tidy_alphabet(text)
        saved.write(self.folder / SET_FILE, TileSetInfo(self.name, alphabet))
        self.alphabet = alphabet

    def admit(self, symbols: str) -> None:
        """Add to the alphabet any new letters that players have said are on tiles."""
        new = sorted(set(symbols) - set(self.alphabet + _NO_LETTER))
        if new and len(self.alphabet) + len(new) <= MOST_LETTERS:
            self.set_alphabet(self.alphabet + "".join(new))

    def unseen_letters(self) -> str:
        seen = "".join(row for example in self.examples.all() for row in example.labels.rows)
        return "".join(letter for letter in self.alphabet if letter not in seen)

    def count(self, labels: TileLabels) -> int:
        return sum(symbol not in (EMPTY, UNKNOWN) for row in labels.rows for symbol in row)

    def add_photo(self, picture: Picture, label: str) -> Example[TileLabels]:
        id = photo_source(picture.tobytes())
        if (known := self.examples.find(id)) and known.settled:
            return known  # Its labels have been fixed.
        squares, labels = labelled_layout(picture, self.alphabet, self.models(), label)
        example = Example(id, "alphabet", labels)
        self.examples.add(example, as_jpeg(squares))
        return example

    def fix(self, id: str, square: Square, text: str) -> None:
        """Relabel a square, and the same tile in the other pictures of its game."""
        symbol = text if text in (EMPTY, UNKNOWN) else typing_in.letter(text)
        if symbol not in self.alphabet + _NO_LETTER:
            raise Refused(f"{symbol} is not in the alphabet of {self.name}: add it there first.")
        example = self.examples.get(id)
        (row, col), (top, left) = square, example.labels.origin
        place = top + row, left + col
        if (was := symbol_at(example.labels, place)) is None:
            raise Refused("That square is not in the picture.")
        # An empty square says nothing of the turns before and after.
        spreads = example.origin == "game" and was != EMPTY and symbol != UNKNOWN
        for other in self.examples.all() if spreads else [example]:
            if other.source == example.source and symbol_at(other.labels, place) == was:
                self.examples.relabel(other.id, partial(with_symbols, symbols={place: symbol}))

    def check_labels(self, example: Example[TileLabels]) -> None:
        if strays := set("".join(example.labels.rows)) - set(self.alphabet + _NO_LETTER):
            raise Refused(
                f"The example {example.id} has a tile labelled {min(strays)}, which is not in the "
                f"alphabet of {self.name}: add the letter, fix the label or drop the example."
            )

    def plan(self, parts: Split[TileLabels], length: float) -> Plan:
        tiles = {str(self.examples.path(e).resolve()): e.labels for e in parts.learnt}
        return Plan(tiles=tiles, alphabet=self.alphabet, length=length)

    def evaluator(self, models: Path | None) -> Callable[[Picture, TileLabels], Evaluation]:
        return partial(_evaluate, self._load(models, load_models, _retrained))


def symbol_at(labels: TileLabels, place: Square) -> str | None:
    """Return the label at the game's row and column, or None if the picture does not show it."""
    row, col = place[0] - labels.origin[0], place[1] - labels.origin[1]
    inside = 0 <= row < labels.shape[0] and 0 <= col < labels.shape[1]
    return labels.rows[row][col] if inside else None


def with_symbols(labels: TileLabels, symbols: Mapping[Square, str]) -> TileLabels:
    top, left = labels.origin
    rows = tuple(
        "".join(symbols.get((r, c), symbol) for c, symbol in enumerate(row, left))
        for r, row in enumerate(labels.rows, top)
    )
    return msgspec.structs.replace(labels, rows=rows)


def _retrained(folder: Path) -> Models:
    letters, squares = (TileNet(folder / f"{name}.onnx") for name in ("letters", "squares"))
    return replace(load_models(), letters=letters, squares=squares)


def _evaluate(models: Models, picture: Picture, labels: TileLabels) -> Evaluation:
    grid, truth = labels.grid_on(picture), labels.symbols
    reading = read_squares(picture, survey_by_hand(picture, grid, models), models.letters)
    read = np.array([list(row) for row in reading.rows])
    wrong, quads = (read != truth) & (truth != UNKNOWN), grid.quads
    mistakes = [
        (quads[row, col], f"{_named(truth[row, col])} read as {_named(read[row, col])}")
        for row, col in np.argwhere(wrong)
    ]
    return Evaluation(mistakes, int(((read == truth) & (reading.confidence < SURE)).sum()))


def _named(symbol: str) -> str:
    return {BLANK: "a blank", EMPTY: "no tile"}.get(symbol, symbol)
