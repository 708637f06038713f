"""What the players can ask of the scorekeeper. Each command gives the sitting that follows."""

import unicodedata
from dataclasses import replace
from typing import Annotated, TypeAlias

import msgspec

from referee.lingo.actions import Action, Claim, Pass, SwapTheme, Tile, UseBoard
from referee.lingo.board import EMPTY, WILDCARD, Direction, Shape, Square
from scorekeeper.errors import Refused
from scorekeeper.lingo import turns
from scorekeeper.lingo.sitting import Sitting
from scorekeeper.log import Edit, Entry


class _Command(msgspec.Struct, frozen=True, tag=True, tag_field="do"):
    pass


class Done(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        return turns.closed(sitting)


class PassTurn(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        log = sitting.log
        return _logged(sitting, f"{turns.mover_name(log)}'s pass", log.appending(Pass()))


class NewTheme(_Command, frozen=True):
    def on(self, sitting: Sitting) -> Sitting:
        return _logged(sitting, "the change of theme", sitting.log.appending(SwapTheme()))


class Resize(_Command, frozen=True):
    shape: Shape

    def on(self, sitting: Sitting) -> Sitting:
        resized = _logged(sitting, "the board's size", sitting.log.appending(UseBoard(self.shape)))
        return replace(resized, seen=replace(resized.seen, shape=None, new=()))


class TypeWord(_Command, frozen=True):
    """Adds to the open turn. The word may run through older tiles, if it spells them too."""

    square: Square
    direction: Direction
    text: Annotated[str, msgspec.Meta(max_length=100)]

    def on(self, sitting: Sitting) -> Sitting:
        board, (row, col) = sitting.board.minus(sitting.seen.gone), self.square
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
        square = self.square
        if not sitting.board.has(square):
            raise Refused("That square is not on the board.")
        letters = "" if self.symbol == EMPTY else _letters(self.symbol)
        if len(letters) > 1:
            raise Refused("A square holds one letter.")
        step = None if square in sitting.seen.gone and letters else sitting.owner(square)
        if step is None and self.turn is not None and letters:
            step = sitting.log.step(self.turn)
        known = turns.lay_of(step).tiles if step else sitting.open_tiles
        old = next((tile for tile in known if tile.square == square), None)
        new = [
            Tile(square, letter, handful=old.handful if old else 0, told=True) for letter in letters
        ]

        notes, seen = sitting.notes, sitting.seen
        typed, denied = _except(notes.typed, square), _except(notes.denied, square)
        if step is None:
            typed += tuple(new)
        if not new:
            misread = next((tile for tile in seen.new if tile.square == square), old)
            denied += (misread or Tile(square, WILDCARD),)
            seen = replace(seen, new=_except(seen.new, square))
        seen = replace(seen, doubtful=seen.doubtful - {square})
        sitting = replace(sitting, notes=replace(notes, typed=typed, denied=denied), seen=seen)
        if step is None:
            return sitting
        return _logged(
            sitting, "the correction", turns.with_tiles(step, [*_except(known, square), *new])
        )


class MarkPlay(_Command, frozen=True):
    turn: int
    square: Square
    direction: Direction
    fits: bool

    def on(self, sitting: Sitting) -> Sitting:
        edit = turns.claimed(
            sitting.log.step(self.turn), Claim(self.square, self.direction), self.fits
        )
        return _logged(sitting, "the theme mark", edit)


class Give(_Command, frozen=True):
    """Says whose turn it was, or with no `turn`, whose it is."""

    seat: int
    turn: int | None = None

    def on(self, sitting: Sitting) -> Sitting:
        step = None if self.turn is None else sitting.log.step(self.turn)
        if self.seat == (step.before if step else sitting.log.state).mover:
            return sitting
        return _logged(sitting, "the change of player", *turns.given(sitting.log, step, self.seat))


class Join(_Command, frozen=True):
    turn: int

    def on(self, sitting: Sitting) -> Sitting:
        return _logged(sitting, "the join", *turns.joined(sitting.log, sitting.log.step(self.turn)))


class Split(_Command, frozen=True):
    turn: int
    second: frozenset[Square]

    def on(self, sitting: Sitting) -> Sitting:
        edit = turns.split(sitting.log, sitting.log.step(self.turn), self.second)
        return _logged(sitting, "the split", edit)


class Remove(_Command, frozen=True):
    turn: int

    def on(self, sitting: Sitting) -> Sitting:
        return _logged(sitting, "removing a turn", Edit(sitting.log.step(self.turn).move.id))


class Undo(_Command, frozen=True):
    """Typed tiles go first, since they are the newest thing on the page."""

    def on(self, sitting: Sitting) -> Sitting:
        if sitting.notes.typed:
            return replace(sitting, notes=replace(sitting.notes, typed=()))
        return sitting.amended(sitting.log.undone())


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


def _logged(sitting: Sitting, label: str, *edits: Edit[Action]) -> Sitting:
    return sitting.amended(sitting.log.plus(Entry(label, edits)))


def _except(tiles: tuple[Tile, ...], square: Square) -> tuple[Tile, ...]:
    return tuple(tile for tile in tiles if tile.square != square)


def _letters(text: str) -> str:
    """Typed text as tiles. Spaces in a phrase take no square."""
    typed = "".join(unicodedata.normalize("NFKC", text).split())
    letters = "".join(c.upper() if len(c.upper()) == 1 else c for c in typed)  # ß is one tile
    if not letters or not all(letter.isalpha() or letter == WILDCARD for letter in letters):
        raise Refused(f"Type letters only, with {WILDCARD} for a blank or flipped tile.")
    return letters
