"""What a session of tiles means: the board, and the turn that is not yet closed."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar, final

from referee.core.board import EMPTY, Board, Shape, Square, in_one_line
from referee.core.game import Foul, Seat, Verdict
from referee.core.stock import RACK
from referee.core.tile_game import Tile, TileState
from scorekeeper.layouts.board.turns import TileLog, TileStep, laying, lays
from scorekeeper.session.accounts import Line
from scorekeeper.session.evidence import AnyEvidence
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Log
from scorekeeper.session.sides import Sides
from scorekeeper.words.lists import WordLists
from vision.tiles.reading import Reading

State = TypeVar("State", bound=TileState)


@dataclass(frozen=True)
class Notes:
    """What the players have said that is not a move. Saved with the game, field for field."""

    typed: tuple[Tile, ...] = ()  # for the open turn
    denied: tuple[Tile, ...] = ()  # what the camera sees but the players say is not there
    erased: tuple[Tile, ...] = ()  # the same, but said in the open turn, and so still undoable
    held: frozenset[Square] = frozenset()  # undone tiles, which wait for Done to count again
    waits_for_done: frozenset[int] = frozenset()  # seats
    countdown: int = 4  # seconds
    to_lift: tuple[Tile, ...] = ()  # lost to a challenge, and still lying there


@dataclass(frozen=True)
class Seen:
    """How the table differs from the log, by the camera's last clear look."""

    new: tuple[Tile, ...] = ()
    gone: frozenset[Square] = frozenset()
    back: frozenset[Square] = frozenset()  # lifted tiles that have returned
    doubtful: frozenset[Square] = frozenset()  # taken for empty, but might not be
    shape: Shape | None = None  # of a printed board
    origin: Square = (0, 0)  # its top left square
    photo: AnyEvidence | None = None
    evidence: int | None = None  # the entry whose picture shows the tiles of an undone turn
    side: float | None = None  # of the arm that laid the new tiles, if that was plain
    # A photo that waits for the players to confirm it.
    doubted: tuple[Reading, AnyEvidence] | None = field(default=None, compare=False)
    # Only a tile that the camera has seen can be seen to go, so a typed one always stays.
    witnessed: frozenset[Square] = frozenset()

    @property
    def changed(self) -> frozenset[Square]:
        return self.gone | self.back | {tile.square for tile in self.new}


@final
class TilesTable(Generic[State]):
    """The `Table` of any game of tiles. The game gives it the words for its moves."""

    amendable, keeps_secrets = True, False

    def __init__(
        self,
        session: Any,
        line: Callable[[Any, Any], Line | None],
        word_lists: WordLists | None = None,
    ) -> None:
        self.word_lists = word_lists  # in a game that checks words
        self.session: BoardSession[State] = session
        self.log: Log[State, Any] = session.log
        self.notes: Notes = session.notes
        self._line = line
        self.seen: Seen = session.seen or Seen()
        self.state: TileState = self.log.state
        self.standing = self.log.standing

    def line(self, step: TileStep) -> Line | None:
        return self._line(self.log, step)

    def fouls(self, step: TileStep) -> tuple[Foul, ...]:
        return step.verdict.fouls

    def take_back_notice(self, step: TileStep) -> None:
        return None

    def keeping_authors(self, edits: tuple[Edit[Any], ...]) -> tuple[Edit[Any], ...]:
        """Return the edits as they are: each amendment of a turn sees to this itself."""
        return edits

    @property
    def board(self) -> Board:
        """The closed turns' tiles, on a board of the size that the camera last saw."""
        board, seen = self.log.state.board, self.seen
        return (
            Board(seen.shape, board.letters, seen.origin) if board.shape and seen.shape else board
        )

    @property
    def lying(self) -> Board:
        """The closed turns' tiles that are on the table now, for the open turn to build on."""
        lifted = self.log.state.lifted
        back = {square: lifted[square] for square in self.seen.back if square in lifted}
        return self.board.minus(self.seen.gone).plus(back)

    @property
    def open_tiles(self) -> tuple[Tile, ...]:
        """The provisional turn. A typed letter overrules the camera's."""
        if self.log.state.left is not None:
            return ()
        board = self.lying
        tiles = {tile.square: tile for tile in (*self.seen.new, *self.notes.typed)}
        return tuple(
            tile
            for square, tile in sorted(tiles.items())
            if board.has(square) and (tile.stacked or square not in board.letters)
        )

    @property
    def preview(self) -> Verdict[State] | None:
        """How the provisional turn would be ruled."""
        state = replace(self.log.state, board=self.lying)
        tiles = self.open_tiles
        return self.log.game.apply(state, laying(self.log, tiles)) if tiles else None

    @property
    def last_lay(self) -> TileStep | None:
        """The latest turn whose tiles stayed on the board."""
        return next((s for s, lay in reversed(lays(self.log)) if not lay.went_back), None)

    @property
    def mover_name(self) -> str:
        return self.state.players[self.state.mover]

    def may_lay(self, seat: Seat | None) -> bool:
        return self.session.may(seat, self.log.game.actions["lay"])

    @property
    def closes_itself(self) -> bool:
        """Whether a countdown may close the open turn."""
        state = self.log.state
        waiting = state.mover in self.notes.waits_for_done and bool(self.open_tiles)
        paused = waiting or state.ending or self.session.disputes
        return bool(self.seen.changed - self.notes.held) and not paused

    @property
    def may_be_a_rack(self) -> bool:
        """Whether the open turn may only be a rack.

        With no board and no crossword yet, a rack or a heap looks much like a first word.
        """
        board, squares = self.board, [tile.square for tile in self.open_tiles]
        is_short_word = len(squares) < RACK and in_one_line(squares)
        return board.shape is None and not board.letters and not is_short_word

    @cached_property
    def owners(self) -> dict[Square, TileStep]:
        """The closed turn that laid each tile on the board."""
        return {tile.square: step for step, tile in self._on_board()}

    @cached_property
    def sides(self) -> Sides:
        return Sides.of(self.log, lambda step: step.before.mover)

    @cached_property
    def laid(self) -> dict[Square, Tile]:
        return {tile.square: tile for _, tile in self._on_board()}

    def _on_board(self) -> Iterator[tuple[TileStep, Tile]]:
        letters = self.log.state.board.letters
        for step, lay in lays(self.log):
            if not lay.went_back:
                yield from ((step, tile) for tile in lay.tiles if tile.square in letters)

    @property
    def unlogged(self) -> str | None:
        return "the changes to this turn" if self.notes.typed or self.notes.erased else None

    def amended(self, log: TileLog) -> "BoardSession[State]":
        before, after = self.log.state.board.letters, log.state.board.letters
        seen = replace(
            self.seen,
            new=without(self.seen.new, after),
            gone=self.seen.gone & frozenset(after),
            back=self.seen.back & frozenset(log.state.lifted),
            doubtful=self.seen.doubtful - frozenset(after),
            witnessed=self.seen.witnessed - (after.keys() - before.keys()),
        )
        unstacked = {s for s, t in self.laid.items() if t.stacked and after.get(s) != t.letter}
        held = self.notes.held | (before.keys() - after.keys()) | unstacked
        return replace(self.session, log=log, notes=replace(self.notes, held=held), seen=seen)

    def undone(self) -> "BoardSession[State]":
        """Undo the changes to the open turn, which are the newest, or else the last entry."""
        notes, seen = self.notes, self.seen
        if self.unlogged:
            again = (tile for tile in notes.erased if tile.letter != EMPTY)
            seen = replace(seen, new=(*seen.new, *again))
            return replace(self.session, notes=replace(notes, typed=(), erased=()), seen=seen)
        after = self.session.without_last_entry()
        # What the camera saw laid still lies there, so it is provisional again, corrections too.
        unlaid = without(self.laid.values(), after.table.laid.keys() | seen.gone)
        lying = [tile for tile in unlaid if tile.square in seen.witnessed]
        notes = replace(
            after.notes,
            typed=tuple(tile for tile in lying if tile.told),
            denied=without(notes.denied, after.table.laid),
            to_lift=tuple(t for t in notes.to_lift if after.table.laid.get(t.square) != t),
        )
        seen = after.table.seen
        if lying:
            seen = replace(
                seen,
                new=(*seen.new, *lying),
                shape=self.board.shape,
                origin=self.board.origin,
                evidence=self.owners[lying[-1].square].move.evidence,
            )
        return replace(after, notes=notes, seen=seen)

    def unwatched(self) -> "BoardSession[State]":
        witnessed = self.seen.witnessed
        return replace(self.session, seen=Seen(witnessed=witnessed) if witnessed else None)


BoardSession: TypeAlias = GameSession[State, Any, Notes, TilesTable[State]]
AnyBoardSession: TypeAlias = BoardSession[Any]


def without(tiles: Iterable[Tile], squares: Container[Square]) -> tuple[Tile, ...]:
    return tuple(tile for tile in tiles if tile.square not in squares)
