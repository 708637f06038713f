"""What Loony Lingo shows and offers beside the board: the turn, its theme, racks, and the end."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.game import Seat
from referee.games.lingo.actions import SwapTheme
from referee.games.lingo.draw import Draw
from referee.games.lingo.rules import LINGO
from referee.games.lingo.state import View
from referee.games.lingo.turn import Turn
from scorekeeper.games.lingo.commands.ending import Finish
from scorekeeper.games.lingo.commands.seating import Arrive, DrawLetter, Leave
from scorekeeper.games.lingo.commands.theming import LetClaimsGo, NewTheme
from scorekeeper.games.lingo.history import play_row, words_of
from scorekeeper.games.lingo.plays import open_claims
from scorekeeper.games.lingo.turns import LingoSession, lays, turn_of
from scorekeeper.layouts.board import scene as board
from scorekeeper.layouts.board.counting import PlayOn
from scorekeeper.session.asks import AskText
from scorekeeper.session.names import LONGEST_NAME
from scorekeeper.session.scene import Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import MINUS, count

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
            seat: f"{MINUS}{left} for tiles left" for seat, left in enumerate(view.left) if left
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
        menus=(_players(session, viewer), *shown.menus),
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
    def so_far(turn: Turn) -> tuple[str, str]:
        return " ".join(words_of(turn)), count(len(turn.tiles), "tile")

    draw = (_draw(session, view.draw, viewer),) if view.draw else ()
    panel = board.turn_panel(session, viewer, so_far, draw)
    # On a phone, the list of turns is out of sight below the board.
    return replace(panel, footer=(*panel.footer, *_claims(session, viewer, of_all=False)))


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
        rows=tuple(board.count_row(session, seat) for seat in session.table.state.seated),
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


def _players(session: LingoSession, viewer: Viewer) -> Offer:
    def leave(seat: Seat) -> Offer:
        name = session.table.state.players[seat]
        question = f"{name} leaves the game, and their tiles go back in the bag?"
        return Offer("Leave", Leave(seat), weight="link", confirm=question, name=f"{name} leaves")

    racks = (board.count_row(session, seat, leave(seat)) for seat in session.table.state.seated)
    return board.players(session, viewer, racks, _ARRIVE)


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
