"""Where everything that a user saves lives."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("TABLESIDE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tableside", False)
