"""A game of Loony Lingo at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.game import Seat
from referee.lingo.actions import Tile
from referee.lingo.board import Board, Run, Square


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    themes: tuple[str, ...] = ()  # already shuffled; none, to play without themes
    theme_points: int = 3


@dataclass(frozen=True)
class Play:
    run: Run
    bonus: int  # 0 unless it fits the theme


@dataclass(frozen=True)
class Turn:
    """A pass is a turn with no tiles."""

    seat: Seat
    theme: str | None
    tiles: tuple[Tile, ...] = ()
    plays: tuple[Play, ...] = ()

    @property
    def tile_score(self) -> int:
        return len(self.tiles)

    @property
    def score(self) -> int:
        return self.tile_score + sum(play.bonus for play in self.plays)

    @property
    def working(self) -> str:
        """The sum, as in "1 tile + GHOST 3 + GRIM 3 = 7"."""
        tiles = f"{self.tile_score} tile{'' if self.tile_score == 1 else 's'}"
        bonuses = (f"{play.run.word} {play.bonus}" for play in self.plays if play.bonus)
        return f"{' + '.join([tiles, *bonuses])} = {self.score}"


@dataclass(frozen=True)
class State:
    settings: Settings
    board: Board
    themes_used: tuple[int, ...]  # by each seat
    turns: tuple[Turn, ...] = ()
    lifted: Mapping[Square, str] = field(default_factory=dict)  # and not yet put back

    @property
    def mover(self) -> Seat:
        return len(self.turns) % len(self.settings.players)

    @property
    def totals(self) -> tuple[int, ...]:
        seats = range(len(self.settings.players))
        return tuple(sum(turn.score for turn in self.turns if turn.seat == seat) for seat in seats)

    def theme_of(self, seat: Seat) -> str | None:
        """Each seat has its own pile, so a pass put in later changes nobody else's themes."""
        pile = self.settings.themes[seat :: len(self.settings.players)]
        return pile[self.themes_used[seat] % len(pile)] if pile else None


@dataclass(frozen=True)
class View:
    players: tuple[str, ...]
    board: Board
    turns: tuple[Turn, ...]
    totals: tuple[int, ...]
    mover: Seat
    theme: str | None  # the viewer's own; on the shared screen, the mover's
    theme_points: int
    lifted: int  # tiles
