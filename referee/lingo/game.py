"""The rules of Loony Lingo."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from referee.game import Impossible, Seat, Verdict
from referee.lingo.actions import Action, Lay, Lift, Pass, PutBack, SwapTheme, UseBoard
from referee.lingo.board import WILDCARD, Board, Shape, Square
from referee.lingo.placement import placement_fouls
from referee.lingo.state import Play, Settings, State, Turn, View

MOST_PLAYERS = 8
SIDES = range(5, 22)
_USUAL_BOARD = (15, 15)


class Lingo:
    name = "lingo"
    actions: Mapping[str, type[Action]] = {
        "lay": Lay,
        "pass": Pass,
        "swap-theme": SwapTheme,
        "lift": Lift,
        "put-back": PutBack,
        "use-board": UseBoard,
    }

    def start(self, settings: Settings) -> State:
        if not 1 <= len(settings.players) <= MOST_PLAYERS:
            raise Impossible(f"Name between 1 and {MOST_PLAYERS} players.")
        if settings.theme_points not in (1, 2, 3):
            raise Impossible("A theme play scores 1, 2 or 3 points.")
        return State(settings, Board(_USUAL_BOARD), (0,) * len(settings.players))

    def apply(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case Lay():
                return _lay(state, action)
            case Pass():
                return Verdict(_after(state, Turn(state.mover, state.theme_of(state.mover))))
            case SwapTheme():
                return Verdict(_with_next_theme(state))
            case Lift(squares):
                lifted = {s: letter for s, letter in state.board.letters.items() if s in squares}
                board = state.board.minus(lifted)
                return Verdict(replace(state, board=board, lifted={**state.lifted, **lifted}))
            case PutBack(squares):
                back = {s: letter for s, letter in state.lifted.items() if s in squares}
                return Verdict(_with_tiles(state, back))
            case UseBoard(shape):
                return Verdict(_on_board(state, shape))
            case _:
                assert_never(action)

    def view(self, state: State, seat: Seat | None) -> View:
        settings, theme = state.settings, state.theme_of(state.mover if seat is None else seat)
        return View(
            settings.players,
            state.board,
            state.turns,
            state.totals,
            state.mover,
            theme,
            settings.theme_points,
            len(state.lifted),
        )

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        kinds: list[type[Action]] = [Lift if state.board.letters else UseBoard]
        if state.lifted:
            kinds.append(PutBack)
        if seat == state.mover:
            kinds += [Lay, Pass, SwapTheme] if state.settings.themes else [Lay, Pass]
        return frozenset(kinds)


LINGO = Lingo()


def _lay(state: State, lay: Lay) -> Verdict[State]:
    new = lay.letters
    if not new or len(new) != len(lay.tiles):
        raise Impossible("A turn lays at least one tile, each on a square of its own.")
    if not all(map(state.board.has, new)):
        raise Impossible("Those tiles would run off the board.")
    if not all(
        len(letter) == 1 and (letter.isalpha() or letter == WILDCARD) for letter in new.values()
    ):
        raise Impossible(f"A tile shows one letter, or {WILDCARD} if it is blank or flipped.")
    laid, theme = _with_tiles(state, new), state.theme_of(state.mover)
    points = state.settings.theme_points if theme else 0
    plays = tuple(
        Play(run, points if any(claim.names(run) for claim in lay.claims) else 0)
        for run in laid.board.plays(new)
    )
    turn = Turn(state.mover, theme, lay.tiles, plays)
    return Verdict(_after(laid, turn), placement_fouls(state.board, new))


def _with_tiles(state: State, letters: Mapping[Square, str]) -> State:
    lifted = {square: letter for square, letter in state.lifted.items() if square not in letters}
    return replace(state, board=state.board.plus(letters), lifted=lifted)


def _after(state: State, turn: Turn) -> State:
    return replace(_with_next_theme(state), turns=(*state.turns, turn))


def _with_next_theme(state: State) -> State:
    used = (count + (seat == state.mover) for seat, count in enumerate(state.themes_used))
    return replace(state, themes_used=tuple(used))


def _on_board(state: State, shape: Shape) -> State:
    if not all(side in SIDES for side in shape):
        raise Impossible(f"A board has between {SIDES[0]} and {SIDES[-1]} squares a side.")
    if state.board.letters:
        raise Impossible("The board's size can change only while it has no tiles.")
    return replace(state, board=Board(shape), lifted={})
