"""What the players can ask of the scorekeeper. Each command gives the sitting that follows."""

import unicodedata
from dataclasses import replace
from typing import Annotated, TypeAlias

import msgspec

from referee.lingo.actions import Claim, Pass, SwapTheme, Tile, UseBoard
from referee.lingo.board import EMPTY, WILDCARD, Direction, Shape, Square
from scorekeeper.errors import Refused
from scorekeeper.lingo import closing, overruling, turns
from scorekeeper.lingo.sitting import Sitting


class _Command(msgspec.Struct, frozen=True, tag=True, tag_field="do"):
    pass


class Done(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        return closing.closed(sitting)


class PassTurn(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        if sitting.open_tiles:
            raise Refused("There are new tiles: tap Done, or the name of whoever laid them.")
        log = sitting.log
        return sitting.logged(f"{closing.mover_name(log)}'s pass", log.appending(Pass()))


class NewTheme(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        return sitting.logged("the change of theme", sitting.log.appending(SwapTheme()))


class Resize(_Command, frozen=True):
    shape: Shape

    def on(self, sitting: Sitting) -> Sitting:
        resized = sitting.logged("the board's size", sitting.log.appending(UseBoard(self.shape)))
        return replace(resized, seen=replace(resized.seen, shape=None, new=()))


class TypeWord(_Command, frozen=True):
    """Adds to the open turn. The word may run through older tiles, if it spells them too."""

    square: Square
    direction: Direction
    text: Annotated[str, msgspec.Meta(max_length=100)]

    def on(self, sitting: Sitting) -> Sitting:
        board, (row, col) = sitting.standing, self.square
        typed = {tile.square: tile for tile in sitting.notes.typed}
        for index, letter in enumerate(_letters(self.text)):
            square = (row, col + index) if self.direction == "across" else (row + index, col)
            if not board.has(square):
                raise Refused("That word runs off the board: start further back, or turn it.")
            if square not in board.letters:
                typed[square] = Tile(square, letter, told=True)
            elif board.letters[square] not in (letter, WILDCARD):
                raise Refused(f"That word crosses a {board.letters[square]}: spell it there too.")
        return replace(sitting, notes=replace(sitting.notes, typed=tuple(typed.values())))


class Correct(_Command, frozen=True):
    """Says what is really on a square. A missed tile goes to `turn`, or to the open one."""

    square: Square
    symbol: Annotated[str, msgspec.Meta(max_length=10)]
    turn: int | None = None

    def on(self, sitting: Sitting) -> Sitting:
        if not sitting.board.has(self.square):
            raise Refused("That square is not on the board.")
        if self.symbol == EMPTY:
            return overruling.emptied(sitting, self.square)
        if len(letter := _letters(self.symbol)) > 1:
            raise Refused("A square holds one letter.")
        missed_in = None if self.turn is None else sitting.log.step(self.turn)
        return overruling.corrected(sitting, self.square, letter, missed_in)


class MarkPlay(_Command, frozen=True):
    turn: int
    square: Square
    direction: Direction
    fits: bool

    def on(self, sitting: Sitting) -> Sitting:
        edit = turns.claimed(
            sitting.log.step(self.turn), Claim(self.square, self.direction), self.fits
        )
        return sitting.logged("the theme mark", edit)


class Give(_Command, frozen=True):
    """Says whose turn it was, or with no `turn`, whose it is."""

    seat: int
    turn: int | None = None

    def on(self, sitting: Sitting) -> Sitting:
        log = sitting.log
        step = None if self.turn is None else log.step(self.turn)
        edits = turns.given(log, step, self.seat)
        if edits and step:
            edits = turns.keeping_named_players(log, *edits, renamed=step)
        return sitting.logged("the change of player", *edits) if edits else sitting


class Join(_Command, frozen=True):
    turn: int

    def on(self, sitting: Sitting) -> Sitting:
        edits = turns.joined(sitting.log, sitting.log.step(self.turn))
        return sitting.logged("the join", *turns.keeping_named_players(sitting.log, *edits))


class Split(_Command, frozen=True):
    turn: int
    second: frozenset[Square]

    def on(self, sitting: Sitting) -> Sitting:
        edit = turns.split(sitting.log, sitting.log.step(self.turn), self.second)
        return sitting.logged("the split", *turns.keeping_named_players(sitting.log, edit))


class Remove(_Command, frozen=True):
    turn: int

    def on(self, sitting: Sitting) -> Sitting:
        return overruling.removed(sitting, sitting.log.step(self.turn))


class Undo(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        return overruling.undone(sitting)


class Pace(_Command, frozen=True):
    countdown: Annotated[int, msgspec.Meta(ge=3, le=60)]
    waits_for_done: frozenset[int]

    def on(self, sitting: Sitting) -> Sitting:
        notes = replace(sitting.notes, countdown=self.countdown, waits_for_done=self.waits_for_done)
        return replace(sitting, notes=notes)


Command: TypeAlias = (
    Done
    | PassTurn
    | NewTheme
    | Resize
    | TypeWord
    | Correct
    | MarkPlay
    | Give
    | Join
    | Split
    | Remove
    | Undo
    | Pace
)


def _letters(text: str) -> str:
    """Typed text as tiles. Spaces in a phrase take no square."""
    typed = "".join(unicodedata.normalize("NFKC", text).split())
    letters = "".join(c.upper() if len(c.upper()) == 1 else c for c in typed)  # ß is one tile
    if not letters or not all(letter.isalpha() or letter == WILDCARD for letter in letters):
        raise Refused(f"Type letters only, with {WILDCARD} for a blank or flipped tile.")
    return letters
