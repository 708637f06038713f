"""What the user keeps from one game to the next."""

from pathlib import Path

from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining.tile_sets import TileSets
from scorekeeper.retraining.workshop import Workshop
from scorekeeper.storage.album import Album
from scorekeeper.themes.keeper import JudgeKeeper
from scorekeeper.themes.lists import ThemeLists
from scorekeeper.themes.rulings import ThemeRulings
from scorekeeper.words.editions import Editions
from scorekeeper.words.lists import WordLists


class Library:
    def __init__(self, home: Path) -> None:
        self.decks = DeckStore(home / "decks")
        self.workshop = Workshop(TileSets(home / "tiles"), self.decks)
        self.album = Album(home / "album")
        self.theme_lists = ThemeLists(home / "themes")
        self.theme_rulings = ThemeRulings(home)
        self.judge_keeper = JudgeKeeper(home / "judge")
        self.editions = Editions(home / "editions")
        self.word_lists = WordLists(home / "words")
