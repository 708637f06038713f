"""What Loony Lingo shows and offers beside the board: the turn, its theme, racks, and the end."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.game import Seat
from referee.core.stock import RACK
from referee.games.lingo.actions import SwapTheme
from referee.games.lingo.draw import Draw
from referee.games.lingo.rules import LINGO
from referee.games.lingo.state import View
from scorekeeper.games.lingo.commands.ending import Finish, NoPlayLeft, PlayOn, Recount, Stop
from scorekeeper.games.lingo.commands.seating import Arrive, DrawLetter, Leave
from scorekeeper.games.lingo.commands.theming import LetClaimsGo, NewTheme
from scorekeeper.games.lingo.history import foul_rows, play_row, words_of
from scorekeeper.games.lingo.plays import open_claims
from scorekeeper.games.lingo.turns import LingoSession, lays, turn_of
from scorekeeper.layouts.board import scene as board
from scorekeeper.session.asks import AskText
from scorekeeper.session.names import LONGEST_NAME
from scorekeeper.session.scene import Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import count

_MINUS = "\N{MINUS SIGN}"
_ENDINGS = {
    "went-out": "The bag and a rack are empty.",
    "all-passed": "Everyone has passed twice running.",
    "agreed": "The table agrees that no play is left.",
}
_HOW_TO_DRAW = (
    "Each draws a tile and types its letter. Nearest Z starts. With a blank, draw again."
    " Then put them back."
)
_ARRIVE = Offer(
    "Deal a latecomer in", Arrive(""), (AskText("name", "A latecomer's name", LONGEST_NAME),)
)


def scene(session: LingoSession, viewer: Viewer) -> Scene:
    view = LINGO.view(session.log.state, viewer.seat)
    shown = Scene(Panel(""), board=board.shown_board(session, viewer))
    if view.left is not None:
        lost = {
            seat: f"{_MINUS}{left} for tiles left" for seat, left in enumerate(view.left) if left
        }
        return replace(shown, notes=lost)
    shown = replace(
        shown,
        notes={seat: count(tiles, "tile") for seat, tiles in enumerate(view.stock.racks)},
        seats=board.seat_offers(session),
        menus=(board.settings(session),) * viewer.is_host,
        join=_ARRIVE,
        uses_judge=view.theme is not None,
    )
    if view.ending:
        return replace(shown, now=_ending(session, view, viewer), prompt="That ends the game.")
    theme = _theme(session, view, viewer)
    with_theme = f", with the theme {theme.text}" if theme and theme.text and viewer.is_host else ""
    return replace(
        shown,
        now=replace(_turn(session, view, viewer), badge=theme),
        menus=(_players(session, view, viewer), *shown.menus),
        prompt=f"{session.table.mover_name} to play{with_theme}.",
    )


def _theme(session: LingoSession, view: View, viewer: Viewer) -> Row | None:
    """Return the viewer's theme. The shared screen shows one only to a player with no phone."""
    mover = session.table.state.mover
    holder = mover if viewer.is_host and mover not in viewer.phones else viewer.seat
    if view.theme is None or holder is None:
        return Row(note="The theme is on their phone") if view.theme and viewer.is_host else None
    swap = Offer("swap", NewTheme(holder), weight="link", name="Swap this theme")
    label = "Theme" if viewer.is_host else "Your theme"
    return Row(view.theme, (swap,) * session.may(holder, SwapTheme), note=label)


def _turn(session: LingoSession, view: View, viewer: Viewer) -> Panel:
    is_mine, rows = board.may_lay(session, viewer), list(board.comings_and_goings(session))
    if preview := session.table.preview:
        turn = preview.state.turns[-1]
        waits = is_mine and (session.table.may_be_a_rack or not session.table.closes_itself)
        so_far = f"{count(len(turn.tiles), 'tile')} so far{'. Tap Done to score.' * waits}"
        rows += [Row(word=" ".join(words_of(turn)), note=so_far), *foul_rows(preview)]
    elif is_mine and not session.table.seen.changed:
        rows.append(Row(note="Lay your tiles, or tap a square to type them."))
    bag = f"{view.stock.bag} in the bag" if view.stock.bag else "The bag is empty"
    draw = (_draw(session, view.draw, viewer),) if view.draw else ()
    return Panel(
        "Your turn" if is_mine and not viewer.is_host else f"{session.table.mover_name}'s turn",
        offers=board.turn_offers(session),
        seat=session.table.state.mover,
        rows=tuple(rows),
        # On a phone, the list of turns is out of sight below the board.
        footer=(Row(offers=draw, note=bag), *_claims(session, viewer, of_all=False)),
    )


def _ending(session: LingoSession, view: View, viewer: Viewer) -> Panel:
    is_unsettled, claims = (
        bool(open_claims(session.log)),
        tuple(_claims(session, viewer, of_all=True)),
    )
    let_go = Offer("Let them all go", LetClaimsGo(), weight="small")
    return Panel(
        "The end",
        (f"{_ENDINGS[view.ending or 'agreed']} Each tile left costs a point: check the counts.",),
        (
            Offer("Play on", PlayOn()),
            Offer("Name the winner", Finish(), weight="primary", enabled=not is_unsettled),
        ),
        rows=tuple(_rack(session, view, seat) for seat in session.table.state.seated),
        footer=(Row("Any last theme claims?", (let_go,), tone="strong"), *claims) if claims else (),
    )


def _claims(session: LingoSession, viewer: Viewer, of_all: bool) -> Iterator[Row]:
    """Yield the viewer's last turn and open claims, and with `of_all` everyone's open claims."""
    for step, lay in lays(session.log) if of_all or viewer.seat is not None else ():
        turn = turn_of(step)
        is_mine = turn.seat == viewer.seat
        is_whole = is_mine and step is session.table.last_lay
        plays = [play for play in turn.plays if is_whole or play.claim == "open"]
        if plays and turn.theme and not lay.struck and (is_mine or of_all):
            yield Row(f"· {turn.theme}", seat=turn.seat)
            yield from (play_row(session, step, play, viewer) for play in plays)


def _rack(session: LingoSession, view: View, seat: Seat | None, *more: Offer) -> Row:
    """Return the count of a rack, or with no seat of the bag, and the buttons that change it."""
    name = "The bag" if seat is None else session.table.state.players[seat]
    tiles = view.stock.bag if seat is None else view.stock.racks[seat]
    step = Offer("", None, weight="small", repeats=True)
    fewer = replace(
        step, label=_MINUS, deed=Recount(-1, seat), name=f"{name}: one fewer", enabled=tiles > 0
    )
    has_room = seat is None or tiles < RACK
    one_more = replace(
        step, label="+", deed=Recount(1, seat), name=f"{name}: one more", enabled=has_room
    )
    return Row(name * (seat is None), (*more, fewer, one_more), seat, note=count(tiles, "tile"))


def _players(session: LingoSession, view: View, viewer: Viewer) -> Offer:
    def leave(seat: Seat) -> Offer:
        name = session.table.state.players[seat]
        question = f"{name} leaves the game, and their tiles go back in the bag?"
        return Offer("Leave", Leave(seat), weight="link", confirm=question, name=f"{name} leaves")

    racks = (_rack(session, view, seat, leave(seat)) for seat in session.table.state.seated)
    ask = Offer("Ask the table to end the game", NoPlayLeft(len(view.turns), by=viewer.seat))
    panel = Panel(
        "Players and tiles",
        ("Racks and the bag are counted, never seen. Put a count right here.",),
        (_ARRIVE, Offer("No play is left: end the game", Stop())) if viewer.is_host else (ask,),
        rows=(*racks, _rack(session, view, None)),
        stays_open=True,
    )
    return Offer("Players", panel)


def _draw(session: LingoSession, draw: Draw, viewer: Viewer) -> Offer:
    def row(seat: Seat) -> Row:
        if letter := draw.letters.get(seat):
            return Row(seat=seat, word=letter)
        asks = (AskText("symbol", name := f"{session.table.state.players[seat]} drew", 2),)
        offer = Offer(
            "Type the letter", DrawLetter(seat, ""), asks, "small", name=name, goes_on=True
        )
        return Row(offers=(offer,), seat=seat, note="drawing")

    is_tie = len(draw.contenders) < len(session.table.state.seated)
    panel = Panel(
        "Who starts?",
        (_HOW_TO_DRAW, *("A tie: these players draw again.",) * is_tie),
        rows=tuple(map(row, draw.contenders)),
        small_print=("Or close this, and tap the name of whoever starts.",) * viewer.is_host,
        stays_open=True,
    )
    return Offer("Draw for who starts", panel, weight="link")
