"""What the players choose before a game. Saved games hold this, field for field."""

from dataclasses import dataclass
from string import ascii_uppercase

MOST_PLAYERS = 8


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...]
    themes: tuple[str, ...] = ()  # already shuffled; none, to play without themes
    theme_points: int = 3
    tiles: int = 100  # in the set
    improv: bool = False  # there is no printed board
    stacking: bool = False  # on a printed board only
    theme_swaps: bool = True
    judge_scores: bool = True  # a confident proposal scores without being claimed
    challenge_costs_turn: bool = False  # or else the mover plays again
    shape: tuple[int, int] = (15, 15)  # of a printed board, until the camera or a player says
    tile_set: str = ""  # the key of the set that the camera reads them as; "" is the usual one
    alphabet: str = ascii_uppercase  # that set's, to offer as keys; any letter can be played
