"""From a reading of the table to the tiles that have come and gone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.core.board import Board, Square, in_one_line
from referee.core.stock import RACK
from referee.core.tile_game import Tile
from scorekeeper.errors import Refused
from scorekeeper.layouts.board.doubts import likeliest_turn
from scorekeeper.layouts.board.look import BoardLook
from scorekeeper.layouts.board.table import AnyBoardSession, Seen, without
from scorekeeper.layouts.board.turns import lay_of
from scorekeeper.session.evidence import AnyEvidence
from vision.tiles.reading import SURE, Reading

_SURELY_EMPTY = 0.03
_POSSIBLE = 0.04


class OtherBoard(Refused):
    """What is in view is not this game's board, so nothing is taken from it."""


def after_seeing(
    session: AnyBoardSession, reading: Reading, photo: AnyEvidence | None
) -> AnyBoardSession:
    """Return the session with `seen` updated from a reading in the game's rows and columns."""
    state, before, look = session.log.state, session.table.seen, BoardLook(reading)
    in_view = Board(reading.shape, origin=reading.origin) if state.board.shape else Board(None)
    present, empty = look.where(lambda p: p > 0.5), look.where(lambda p: p < _SURELY_EMPTY)
    missing = empty & state.board.letters.keys()
    _check_same_board(session, in_view, missing)
    gone = _gone(session, look, missing & before.witnessed)
    if all(session.table.laid[square].told for square in gone):
        gone = frozenset()  # The players have vouched for these, so they leave only with others.
    back = {s: v for s, v in state.lifted.items() if s in present and look.could_be(v, s)}
    board = in_view.plus(state.board.letters).minus(gone).plus(back)

    to_lift = _still_to_lift(session.notes.to_lift, look, empty)
    lifted = _squares(session.notes.to_lift) - _squares(to_lift)
    notes = replace(
        session.notes,
        typed=without(session.notes.typed, empty & _squares(before.new)),
        denied=_still_there(session.notes.denied, look, empty),
        erased=_still_there(session.notes.erased, look, empty),
        held=session.notes.held - empty - lifted,
        to_lift=to_lift,
    )
    refused = _squares((*notes.denied, *notes.erased, *to_lift))
    possible = look.where(lambda p: p > _POSSIBLE) - refused - board.letters.keys()
    new = likeliest_turn(board, look, possible)
    if new and to_lift and in_one_line(new | _squares(to_lift)):
        # They were left lying as part of another try.
        new, notes = new | (_squares(to_lift) & present), replace(notes, to_lift=())
    stacked = (
        _changed(session, look, session.table.laid.values()) - refused if state.may_stack else set()
    )
    seen = Seen(
        new=_as_tiles(_named(session, new | stacked, gone, look), stacked, look, before.new),
        gone=gone,
        back=frozenset(back),
        doubtful=frozenset(s for s in possible - new if look.chances[s] > 1 - SURE),
        shape=in_view.shape,
        origin=in_view.origin,
        photo=photo,
        side=before.side if before.new and new else None,
        witnessed=before.witnessed | present | new,
    )
    return replace(session, notes=notes, seen=seen)


def _squares(tiles: Iterable[Tile]) -> set[Square]:
    return {tile.square for tile in tiles}


def _check_same_board(session: AnyBoardSession, in_view: Board, missing: frozenset[Square]) -> None:
    board = session.log.state.board
    has_grown = not missing and all(map(in_view.has, board.corners))  # It was cut off before.
    is_fixed = session.table.state.edition or (board.letters and not has_grown)
    if is_fixed and in_view.shape != board.shape:
        seen, ours = (" by ".join(map(str, b.shape or ())) for b in (in_view, board))
        raise OtherBoard(
            f"That board is {seen} and this game's is {ours}: show all of it, or start a new game."
        )
    photographed = {tile.square for tile in session.table.laid.values() if not tile.told}
    # A turn can be taken back, but only one that the camera has seen since it started.
    allowed = RACK if missing & session.table.seen.witnessed else 0
    if len(missing & photographed) > max(allowed, len(board.letters) / 2):
        raise OtherBoard(
            "Most of this game's tiles are not in view: show its board, or start a new game."
        )


def _named(
    session: AnyBoardSession, new: frozenset[Square], gone: frozenset[Square], look: BoardLook
) -> dict[Square, tuple[str, float]]:
    """Return each new tile's letter and confidence. An edition says which tiles can still come."""
    if (edition := session.table.state.edition) is None:
        return {square: look.tile_at(square) for square in new}
    unseen, named = edition.tiles, {}
    unseen.subtract(tile.letter for tile in without(session.table.laid.values(), gone) if tile.sure)
    for square in sorted(new, key=lambda square: (-look.tile_at(square)[1], square)):
        named[square] = look.tile_among(square, unseen)
        unseen[named[square][0]] -= 1
    return named


def _as_tiles(
    new: Mapping[Square, tuple[str, float]],
    stacked: set[Square],
    look: BoardLook,
    earlier: tuple[Tile, ...],
) -> tuple[Tile, ...]:
    """Return the tiles on these squares.

    Provisional tiles keep their place in the order of arrival, and outlast being hidden.
    """
    handfuls = {tile.square: tile.handful for tile in earlier}
    latest = max(handfuls.values(), default=-1) + 1
    tiles = [tile for tile in earlier if tile.square in look.hidden]
    for square, (letter, confidence) in sorted(new.items()):
        handful = handfuls.get(square, latest)
        tiles.append(Tile(square, letter, confidence >= SURE, handful, stacked=square in stacked))
    return tuple(tiles)


def _still_there(
    tiles: Iterable[Tile], look: BoardLook, empty: frozenset[Square]
) -> tuple[Tile, ...]:
    """Return the tiles whose squares are neither seen empty nor show another letter."""
    covered = (tile for tile in without(tiles, empty) if look.covers(tile.square))
    return tuple(tile for tile in covered if look.could_be(tile.letter, tile.square))


def _still_to_lift(
    tiles: tuple[Tile, ...], look: BoardLook, empty: frozenset[Square]
) -> tuple[Tile, ...]:
    """Return the tiles lost to a challenge that still lie there.

    Another letter on the square shows that a tile went, if the camera ever read it rightly.
    """
    there = _still_there(tiles, look, empty)
    covered = (tile for tile in without(tiles, empty) if look.covers(tile.square))
    return tuple(t for t in covered if t in there or not (_was_read(t) or t.stacked))


def _was_read(tile: Tile) -> bool:
    """Return whether the camera read this tile surely.

    A letter that was corrected or guessed may differ from the camera's without having moved.
    """
    return tile.sure and not tile.told


def _changed(session: AnyBoardSession, look: BoardLook, tiles: Iterable[Tile]) -> set[Square]:
    """Return those of the tiles that plainly show another letter now."""
    watched = session.table.seen.witnessed & look.chances.keys()
    on_top = (t for t in tiles if t.square in watched and session.table.laid.get(t.square) == t)
    return {t.square for t in on_top if _was_read(t) and not look.could_be(t.letter, t.square)}


def _gone(
    session: AnyBoardSession, look: BoardLook, missing: frozenset[Square]
) -> frozenset[Square]:
    """Return the squares whose tiles have been taken away.

    Accepted letters are locked, unless the last turn differs so much that it was relaid.
    """
    if session.table.last_lay is None or session.log.state.may_stack:
        return missing
    lay = lay_of(session.table.last_lay)
    changed = _changed(session, look, lay.tiles)
    relaid = len(changed | (missing & lay.letters.keys())) >= max(2, len(lay.tiles) / 2)
    return missing | changed if relaid else missing
