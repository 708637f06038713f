"""The shipped tile nets, ready to run."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from vision.assets import MODELS
from vision.net import Net
from vision.tiles.accents import Language
from vision.tiles.inputs import SYMBOLS

SYMBOLS_KEY = "tableside_symbols"


class TileNet(Net):
    language: Language | None = None  # of a letters net that reads one edition's tiles

    @property
    def own_symbols(self) -> str:
        """What a letters net's logits stand for."""
        return self.notes.get(SYMBOLS_KEY, SYMBOLS)

    @property
    def symbols(self) -> str:
        """What a reading by a letters net can name."""
        return self.language.symbols if self.language else self.own_symbols


@dataclass(frozen=True)
class Models:
    finder: TileNet
    squares: TileNet
    letters: TileNet


@cache
def load_models(folder: Path = MODELS) -> Models:
    return Models(*(TileNet(folder / f"{name}.onnx") for name in ("finder", "squares", "letters")))


@cache
def load_accents() -> Net:
    return Net(MODELS / "accents.onnx")


@lru_cache(maxsize=4)  # A watcher is remade unless it gets the same models.
def in_language(models: Models, values: tuple[tuple[str, int], ...]) -> Models:
    """Return models that read only these letters, accents included, helped by their values.

    A tile of two letters is left out, since no net knows one.
    """
    letters = copy(models.letters)
    if single := {letter: value for letter, value in values if len(letter) == 1}:
        letters.language = Language(single, load_accents())
    return replace(models, letters=letters)
