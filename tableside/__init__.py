"""Tableside, a referee that watches the table.

The names in `__all__` are the whole public API. Every other module and package is internal.
"""

import os

from tableside._api import judge_match, open_game, read_board, read_cards, watch
from tableside._results import (
    BoardReading,
    Card,
    CardsReading,
    Event,
    MatchReading,
    SavedGame,
    TablesideError,
    Turn,
)

__all__ = [
    "BoardReading",
    "Card",
    "CardsReading",
    "Event",
    "MatchReading",
    "SavedGame",
    "TablesideError",
    "Turn",
    "judge_match",
    "open_game",
    "read_board",
    "read_cards",
    "watch",
]

# As `vision.telemetry` does. Importing that here could run a user's own vision.py.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
