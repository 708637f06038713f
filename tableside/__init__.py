"""Tableside, a referee that watches the table.

The names in `__all__` are the whole public API. Every other module and package is internal.
"""

import os

from tableside._api import read_board
from tableside._results import BoardReading, TablesideError

__all__ = ["BoardReading", "TablesideError", "read_board"]

# As `vision.telemetry` does. Importing that here could run a user's own vision.py.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
