"""The three shipped nets, ready to run."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.assets import MODELS
from vision.net import Net
from vision.tiles.inputs import SYMBOLS

SYMBOLS_KEY = "tableside_symbols"


class TileNet(Net):
    @property
    def symbols(self) -> str:
        """What a letters net can name."""
        return self.notes.get(SYMBOLS_KEY, SYMBOLS)


@dataclass(frozen=True)
class Models:
    finder: TileNet
    squares: TileNet
    letters: TileNet


@cache
def load_models(folder: Path = MODELS) -> Models:
    return Models(*(TileNet(folder / f"{name}.onnx") for name in ("finder", "squares", "letters")))
