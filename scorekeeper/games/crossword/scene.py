"""What the crossword game shows beside the board: the turn, blanks, unseen tiles and the end."""

from dataclasses import replace

from referee.core.board import WILDCARD, Square
from referee.core.game import Seat
from referee.games.crossword.rules import settlement
from referee.games.crossword.scoring import Turn
from referee.games.crossword.state import Finish as Finished
from scorekeeper.games.crossword.commands import (
    CrosswordSession,
    Finish,
    NameBlank,
    ShowRack,
    why_unfinished,
)
from scorekeeper.layouts.board import scene as board
from scorekeeper.layouts.board.counting import PlayOn
from scorekeeper.layouts.board.turns import turn_of, words_of
from scorekeeper.session.asks import AskText
from scorekeeper.session.scene import Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import count, signed, spelled

_ENDINGS = {
    "went-out": "The bag and a rack are empty.",
    "scoreless": "Six turns running have scored nothing.",
    "agreed": "The table agrees that no play is left.",
}
_LONGEST_RACK = 30  # characters


def scene(session: CrosswordSession, viewer: Viewer) -> Scene:
    state = session.log.state
    shown = Scene(Panel(""), board=board.shown_board(session, viewer))
    if isinstance(end := session.log.steps and session.log.steps[-1].move.action, Finished):
        changes = enumerate(settlement(state.settings, end))
        return replace(shown, notes={s: f"{signed(n)} for tiles left" for s, n in changes if n})
    blanks = (s for s, t in session.table.laid.items() if t.letter == WILDCARD and not t.stands_for)
    mine = [
        square for square in blanks if viewer.acts_for(session.table.owners[square].before.mover)
    ]
    shown = replace(
        shown,
        notes={seat: count(tiles, "tile") for seat, tiles in enumerate(state.stock.racks)},
        seats=board.seat_offers(session),
        questions=tuple(blank_panel(session, square) for square in mine[-1:]),
        menus=(board.settings(session),) * viewer.is_host,
    )
    if state.ending:
        return replace(shown, now=_ending(session), prompt="That ends the game.")
    now = board.turn_panel(session, viewer, _so_far, (_unseen(session),))
    racks = (board.count_row(session, seat) for seat in state.seated)
    menus = board.players(session, viewer, racks), *shown.menus
    return replace(shown, now=now, menus=menus, prompt=f"{session.table.mover_name} to play.")


def blank_panel(session: CrosswordSession, square: Square) -> Panel:
    """Return a key for each letter that a blank may stand for."""
    step, name = session.table.owners[square], session.table.laid[square].stands_for
    keys = (
        Offer(letter, NameBlank(square, letter), weight="key", pressed=letter == name or None)
        for letter in session.log.state.settings.alphabet
    )
    blanks = [tile.square for tile in turn_of(step).tiles if tile.letter == WILDCARD]
    which = "the" if len(blanks) == 1 else "the first" if square == min(blanks) else "the later"
    return Panel(f"What is {which} blank in {words_of(turn_of(step))}?", offers=tuple(keys))


def _so_far(turn: Turn) -> tuple[str, str]:
    words = " ".join(spelled(word.tiles) for word in turn.plays)
    return words or words_of(turn), count(turn.score, "point")


def _unseen(session: CrosswordSession) -> Offer:
    unseen = session.log.state.unseen
    panel = Panel(
        "Unseen tiles",
        (f"{count(unseen.total(), 'tile')}, in the bag and on the racks.",),
        rows=(Row(word=" ".join(spelled([tile] * number) for tile, number in unseen.items())),),
        stays_open=True,
    )
    return Offer("Unseen tiles", panel, weight="link")


def _ending(session: CrosswordSession) -> Panel:
    state, waits_for = session.log.state, why_unfinished(session)
    return Panel(
        "The end",
        (f"{_ENDINGS[state.ending or 'agreed']} {waits_for or 'Check the tiles left.'}",),
        (
            Offer("Play on", PlayOn()),
            Offer("Name the winner", Finish(), weight="primary", enabled=not waits_for),
        ),
        footer=tuple(_rack(session, seat) for seat in state.seated),
    )


def _rack(session: CrosswordSession, seat: Seat) -> Row:
    state = session.log.state
    rack, title = state.racks.get(seat), f"The tiles left on {state.players[seat]}'s rack"
    typed = " ".join(rack or ())
    ask = AskText("tiles", title, _LONGEST_RACK, typed, f"Type {WILDCARD} for a blank.")
    offers = [
        Offer("Change" if rack else "Type them", ShowRack(seat, ""), (ask,), "small", name=title)
    ]
    if rack != ():
        name = f"{state.players[seat]} went out"
        offers.append(Offer("Went out", ShowRack(seat, ""), weight="link", name=name))
    worth = (
        f"has {state.settings.edition.value_of(rack)} left" if rack else "went out" * (rack == ())
    )
    return Row(worth, tuple(offers), seat, word=spelled(rack or ()))
