from tests.crossword.support import players
from tests.webui.conftest import app, host, services

__all__ = ["app", "host", "players", "services"]
