"""What the user keeps from one game to the next."""

from pathlib import Path

from scorekeeper.album import Album
from scorekeeper.decks.shelf import Shelf as DeckShelf
from scorekeeper.retraining.tile_sets import TileSets
from scorekeeper.retraining.workshop import Workshop
from scorekeeper.themes.keeper import JudgeKeeper
from scorekeeper.themes.lists import ThemeLists


class Shelf:
    def __init__(self, home: Path) -> None:
        self.decks = DeckShelf(home / "decks")
        self.workshop = Workshop(TileSets(home / "tiles"), self.decks)
        self.album = Album(home / "album")
        self.theme_lists = ThemeLists(home / "themes")
        self.judge_keeper = JudgeKeeper(home / "judge")
