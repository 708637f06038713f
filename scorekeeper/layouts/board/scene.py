"""What every game of tiles shows and offers: the board, the open turn, and ways to amend turns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from referee.core.game import Seat, Verdict
from referee.core.stock import RACK
from referee.core.tile_game import Exchange, Placement, Tile
from scorekeeper.layouts.board import turns
from scorekeeper.layouts.board.amending import Give, Join, Remove, Split
from scorekeeper.layouts.board.counting import NoPlayLeft, Recount, Stop
from scorekeeper.layouts.board.exhibits import scope_of
from scorekeeper.layouts.board.moving import Done, Lifted, Pace, PassTurn, Resize
from scorekeeper.layouts.board.table import AnyBoardSession
from scorekeeper.layouts.board.turns import TileStep
from scorekeeper.session.asks import AskChoice, AskCounts, AskSome, Option, seat_options
from scorekeeper.session.scene import (
    Offer,
    Panel,
    Row,
    ShownBoard,
    ShownTile,
    ShownTurn,
    Stage,
    Viewer,
)
from scorekeeper.wording import MINUS, count

_ROOM_TO_GROW, _FEWEST_SQUARES = 2, 11  # around a crossword with no board
_COUNTDOWNS = 3, 4, 6, 10, 20  # seconds
_USUAL_SHAPE = 15, 15


def may_lay(session: AnyBoardSession, viewer: Viewer) -> bool:
    return not session.table.state.ending and viewer.acts_for(session.standing.mover)


def shown_board(session: AnyBoardSession, viewer: Viewer) -> ShownBoard:
    tiles, seen, last = tuple(_tiles(session)), session.table.seen, session.table.last_lay
    steps = {*session.table.owners.values(), *filter(None, [last])}
    board, edition = session.table.board, session.table.state.edition
    counts_down = session.table.closes_itself and not session.table.may_be_a_rack
    return ShownBoard(
        session.table.board.shape,
        _window(session),
        tiles,
        {
            step.move.id: ShownTurn(
                step.before.mover, step.move.evidence, scope_of(session.log, step)
            )
            for step in sorted(steps, key=lambda step: step.move.id)
        },
        last.move.id if last else None,
        tuple(sorted(s for s in board.starting_squares if not edition or s == board.centre)),
        tuple(sorted(seen.doubtful)),
        session.log.state.settings.alphabet,
        may_lay(session, viewer),
        _hint(session, viewer, len(seen.doubtful | {t.square for t in tiles if not t.sure})),
        session.notes.countdown if counts_down else None,
        edition.board if edition else (),
        edition.values if edition else {},
    )


def turn_panel(
    session: AnyBoardSession,
    viewer: Viewer,
    so_far: Callable[[Any], tuple[str, str]],
    by_the_bag: tuple[Offer, ...],
) -> Panel:
    """Return the open turn. `so_far` gives a game's own turn as words, and what they come to."""
    is_mine, rows = may_lay(session, viewer), list(_comings_and_goings(session))
    if preview := session.table.preview:
        words, amount = so_far(preview.state.turns[-1])
        waits = is_mine and (session.table.may_be_a_rack or not session.table.closes_itself)
        note = f"{amount} so far{'. Tap Done to score.' * waits}"
        rows += [Row(word=words, note=note), *foul_rows(preview)]
    elif is_mine and not session.table.seen.changed:
        rows.append(Row(note="Lay your tiles, or tap a square to type them."))
    bag = session.table.state.stock.bag
    return Panel(
        "Your turn" if is_mine and not viewer.is_host else f"{session.table.mover_name}'s turn",
        offers=_turn_offers(session),
        seat=session.table.state.mover,
        rows=tuple(rows),
        footer=(Row(offers=by_the_bag, note=f"{bag} in the bag" if bag else "The bag is empty"),),
    )


def foul_rows(verdict: Verdict[Any]) -> Iterator[Row]:
    """Yield a turn's fouls. A misread is no foul, so an unsure turn only asks to be checked."""
    is_sure = all(tile.sure for tile in verdict.state.turns[-1].tiles)
    for foul in verdict.fouls:
        yield Row(f"{'Foul?' if is_sure else 'Check the reading.'} {foul.text}", tone="bad")


def count_row(session: AnyBoardSession, seat: Seat | None, *more: Offer) -> Row:
    """Return the count of a rack, or with no seat of the bag, and the buttons that change it."""
    name = "The bag" if seat is None else session.table.state.players[seat]
    stock = session.table.state.stock
    tiles = stock.bag if seat is None else stock.racks[seat]
    step = Offer("", None, weight="small", repeats=True)
    fewer = replace(
        step, label=MINUS, deed=Recount(-1, seat), name=f"{name}: one fewer", enabled=tiles > 0
    )
    has_room = seat is None or tiles < RACK
    one_more = replace(
        step, label="+", deed=Recount(1, seat), name=f"{name}: one more", enabled=has_room
    )
    return Row(name * (seat is None), (*more, fewer, one_more), seat, note=count(tiles, "tile"))


def players(
    session: AnyBoardSession, viewer: Viewer, racks: Iterable[Row], *for_host: Offer
) -> Offer:
    """Return the menu in which counts are put right, and play is stopped."""
    asking = NoPlayLeft(len(session.table.state.turns), by=viewer.seat)
    ask = Offer("Ask the table to end the game", asking)
    panel = Panel(
        "Players and tiles",
        ("Racks and the bag are counted, never seen. Put a count right here.",),
        (*for_host, Offer("No play is left: end the game", Stop())) if viewer.is_host else (ask,),
        rows=(*racks, count_row(session, None)),
        stays_open=True,
    )
    return Offer("Players", panel)


def _comings_and_goings(session: AnyBoardSession) -> Iterator[Row]:
    """Yield what is to be lifted, and the older tiles that have left the board or returned."""
    if letters := "".join(tile.letter for tile in session.notes.to_lift):
        off = Offer("They are off", Lifted(), weight="small")
        yield Row("Lift the tiles marked ↑:", (off,), word=letters, tone="bad")
    if gone := session.table.seen.gone:
        yield Row(f"{count(len(gone), 'tile')} taken off the board.")
    if back := session.table.seen.back:
        yield Row(f"{count(len(back), 'tile')} put back, for no new points.")


def _turn_offers(session: AnyBoardSession) -> tuple[Offer, ...]:
    seen, is_open = session.table.seen, bool(session.table.open_tiles)
    may_exchange = not is_open and session.may(session.table.state.mover, Exchange)
    return (
        Offer("Done", Done(), weight="primary", enabled=bool(is_open or seen.gone or seen.back)),
        Offer("Pass", PassTurn(), enabled=not is_open),
        Offer("Exchange", PassTurn(exchange=True), enabled=may_exchange),
    )


def seat_offers(session: AnyBoardSession) -> dict[Seat, Offer]:
    """Return what a tap on each total does: it makes the open turn that player's."""
    names = session.table.state.players
    return {
        seat: Offer(f"Make it {names[seat]}'s turn", Give(seat))
        for seat in session.table.state.seated
    }


def amendments(session: AnyBoardSession, step: TileStep) -> Iterator[Offer]:
    """Yield the buttons that change a closed turn."""
    log, move, turn = session.log, step.move.id, turns.turn_of(step)
    for seat in session.table.state.seated if turn.tiles else ():
        if seat != turn.seat:
            label, tip = (
                f"It was {session.table.state.players[seat]}",
                "Those between are taken to have passed",
            )
            yield Offer(label, Give(seat, move), weight="small", tip=tip)
    if turns.joinable(log, step):
        yield Offer("Join", Join(move), weight="small", tip="This and the turn before are one")
    if isinstance(step.move.action, Placement) and len(turn.tiles) > 1:
        tiles = tuple(Option(tile.letter, tile.square) for tile in turn.tiles)
        which = AskSome("second", "Which tiles did the second player lay?", tiles)
        if second := turns.obvious_split(log, step):
            yield Offer("Split", Split(move, second), weight="small", tip="This was two turns")
        label, tip = "Split…" if second else "Split", "Choose the second turn's tiles"
        yield Offer(label, Split(move, frozenset()), (which,), "small", tip=tip)
    is_followed = any(isinstance(s.move.action, Placement) for s in turns.since(log, step))
    shifts = "Without it, each later turn goes to the player before. Remove it?"
    question = shifts if is_followed and not turn.tiles else ""
    yield Offer(
        "Remove", Remove(move), (), "small", confirm=question, tip="Take it out of the game"
    )


def settings(session: AnyBoardSession) -> Offer:
    """Return the menu of what can be changed in the middle of a game."""
    notes, state, shape = session.notes, session.table.state, session.table.board.shape
    pace = Pace(notes.countdown, notes.waits_for_done)
    waits = tuple(Option(f"{n} seconds", n, chosen=n == notes.countdown) for n in _COUNTDOWNS)
    wait = AskChoice("countdown", "A turn closes once the board has lain still for", waits)
    players = seat_options(state.players, state.seated, notes.waits_for_done)
    patient = AskSome("waits_for_done", "Wait for Done, with no countdown, for", players)
    names = ", ".join(option.label for option in players if option.chosen) or "nobody"
    rows = [
        Row(
            wait.title,
            (Offer(f"{notes.countdown} seconds", pace, (wait,), "small", key="countdown"),),
        ),
        Row(patient.title, (Offer(names, pace, (patient,), "small", key="patient"),)),
    ]
    # An edition fixes the board, and so do tiles that are down.
    if not (state.edition or session.table.laid or session.table.open_tiles):
        sides = zip(("Rows", "Columns"), shape or _USUAL_SHAPE, strict=True)
        size = AskCounts("shape", "Squares on the board", tuple(sides))
        label = f"{shape[0]} by {shape[1]} squares" if shape else "A printed board"
        board = Offer(label, Resize(None), (size,), "small", pressed=bool(shape), key="size")
        improv = Offer("No printed board", Resize(None), weight="small", pressed=not shape)
        rows.append(Row("Playing on", (board, improv)))
    return Offer("Settings", Panel("Settings", rows=tuple(rows), stays_open=True))


def _window(session: AnyBoardSession) -> tuple[int, int, int, int]:
    """Return the first row and column to draw, and how many. With no board it is kept square."""
    extra = {
        tile.square: tile.letter for tile in (*session.table.open_tiles, *session.notes.to_lift)
    }
    rows, cols = session.table.board.plus(extra).extent(_ROOM_TO_GROW)
    if session.table.board.shape:
        return rows[0], cols[0], len(rows), len(cols)
    side = max(_FEWEST_SQUARES, len(rows), len(cols))
    return rows[0] - (side - len(rows)) // 2, cols[0] - (side - len(cols)) // 2, side, side


def _tiles(session: AnyBoardSession) -> Iterator[ShownTile]:
    """Yield the tile that shows on each square."""
    newer = {t.square: _shown(t, "lift") for t in session.notes.to_lift}
    newer |= {t.square: _shown(t, "open") for t in session.table.open_tiles}
    for square, tile in session.table.laid.items():
        if square not in newer:
            turn = session.table.owners[square].move.id
            yield _shown(tile, "leaving" if square in session.table.seen.gone else "laid", turn)
    yield from newer.values()


def _shown(tile: Tile, stage: Stage, turn: int | None = None) -> ShownTile:
    return ShownTile(
        tile.square, tile.letter, tile.sure, tile.stacked, stage, turn, tile.stands_for
    )


def _hint(session: AnyBoardSession, viewer: Viewer, doubts: int) -> str:
    if session.table.state.left is not None:
        return ""
    if doubts:
        return f"Unsure of {count(doubts, 'square')}, marked “?”. Tap to confirm or correct."
    if lifted := session.table.state.lifted:
        return f"{count(len(lifted), 'older tile')} left the board. The points stand."
    to_type = ", or an empty square to type a word" if may_lay(session, viewer) else ""
    return f"Tap a tile to correct it{to_type}."
