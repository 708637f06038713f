"""The rules of Loony Lingo."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import assert_never

from referee.core import tile_rules
from referee.core.board import SIDES, WILDCARD, Board, Shape, Square
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.stock import MOST_TILES, RACK, Stock
from referee.core.tile_game import (
    Exchange,
    GoFirst,
    Lift,
    Pass,
    PlayOn,
    PutBack,
    Recount,
    Stop,
    UseBoard,
)
from referee.games.lingo import actions as act
from referee.games.lingo import ending, seating
from referee.games.lingo.actions import Action, Lay
from referee.games.lingo.draw import Draw
from referee.games.lingo.limits import reading_fouls
from referee.games.lingo.placement import placement_fouls
from referee.games.lingo.settings import MOST_PLAYERS, Settings
from referee.games.lingo.state import State, View
from referee.games.lingo.themes import Themes
from referee.games.lingo.turn import Turn, play_of


class Lingo:
    name = "lingo"
    tiles = range(RACK, MOST_TILES + 1)  # in a set
    actions: Mapping[str, type[Action]] = {
        "lay": act.Lay,
        "pass": Pass,
        "exchange": Exchange,
        "swap-theme": act.SwapTheme,
        "lift": Lift,
        "put-back": PutBack,
        "use-board": UseBoard,
        "draw-letter": act.DrawLetter,
        "go-first": GoFirst,
        "arrive": act.Arrive,
        "leave": act.Leave,
        "recount": Recount,
        "stop": Stop,
        "play-on": PlayOn,
        "finish": act.Finish,
    }

    def start(self, settings: Settings) -> State:
        players = len(settings.players)
        if not 1 <= players <= MOST_PLAYERS:
            raise Impossible(f"Name between 1 and {MOST_PLAYERS} players.")
        if settings.theme_points not in (1, 2, 3):
            raise Impossible("A theme play scores 1, 2 or 3 points.")
        if not RACK * players <= settings.tiles <= MOST_TILES:
            raise Impossible(f"This game needs between {RACK * players} and {MOST_TILES} tiles.")
        board = _empty_board(None if settings.improv else settings.shape)
        themes, stock = Themes(settings.themes, players), Stock(settings.tiles)
        empty = State(settings=settings, board=board, themes=themes, stock=stock)
        state = reduce(seating.arrived, settings.players, empty)
        return replace(state, draw=Draw(state.seated) if players > 1 else None)

    def apply(self, state: State, action: Action) -> Verdict[State]:
        if state.left is not None:
            raise Impossible("The game is over: undo its end to play on.")
        if isinstance(action, Lay):
            return _lay(state, action)
        if isinstance(action, Exchange) and not state.stock.bag:
            fouls = (Foul("empty-bag", "There is nothing to exchange with once the bag is empty."),)
            return Verdict(_after(state, action), fouls)
        return Verdict(_after(state, action))

    def standing(self, state: State) -> Standing:
        mover = state.mover if state.left is None else None
        return Standing(state.players, state.seated, state.totals, mover, ending.winners(state))

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            replace(state.settings, themes=()),
            state.board,
            state.stock,
            state.draw,
            state.turns,
            state.themes.of(state.mover if seat is None else seat),
            len(state.lifted),
            state.may_stack,
            state.ending,
            state.left,
        )

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        """What a player may do without the table's say."""
        if state.left is not None or seat not in state.seated:
            return frozenset()
        moving = seat == state.mover and state.ending is None
        may: dict[type[Action], object] = {
            act.Lay: moving,
            Pass: moving,
            Exchange: moving and state.stock.bag,
            act.SwapTheme: state.settings.themes and state.settings.theme_swaps,
            act.DrawLetter: state.draw and seat in state.draw.contenders,
            act.Leave: len(state.seated) > 1,
            Recount: True,
        }
        return frozenset(kind for kind, is_open in may.items() if is_open)


LINGO = Lingo()


def _after(state: State, action: Action) -> State:
    """Of an action that is not a `Lay`."""
    assert not isinstance(action, Lay)
    match action:
        case Pass() | Exchange():
            exchanged = isinstance(action, Exchange)
            turn = Turn(state.mover, state.themes.of(state.mover), exchanged=exchanged)
            return _after_turn(state, turn)
        case act.SwapTheme(seat, shown=True) if seat not in state.seated:
            return state  # It outlasts Undo, even of the player's arrival.
        case act.SwapTheme(seat):
            swapper = state.mover if seat is None else tile_rules.checked_seat(state, seat)
            return replace(state, themes=state.themes.with_next(swapper))
        case Lift(squares):
            return tile_rules.lifted(state, squares)
        case PutBack(squares):
            return tile_rules.put_back(state, squares)
        case UseBoard(shape, origin):
            return _on_board(state, shape, origin)
        case act.DrawLetter(seat, letter):
            return seating.drawn(state, seat, _checked(letter))
        case GoFirst(seat):
            return seating.going_first(state, seat)
        case act.Arrive(name):
            return seating.arrived(state, name)
        case act.Leave(seat):
            return seating.departed(state, seat)
        case Recount(tiles, seat):
            return ending.recounted(state, tiles, seat)
        case Stop():
            return replace(state, ending=state.ending or "agreed")
        case PlayOn():
            return replace(state, ending=None, passes=())
        case act.Finish(left):
            return ending.finished(state, left)
        case _:
            assert_never(action)


def _lay(state: State, lay: Lay) -> Verdict[State]:
    new = {square: _checked(letter) for square, letter in lay.letters.items()}
    tile_rules.check_placement(state.board, lay)
    laid, theme = tile_rules.with_tiles(state, new), lay.theme or state.themes.of(state.mover)
    plays = tuple(play_of(run, lay, theme, state.settings) for run in laid.board.plays(new))
    fouls = (
        *placement_fouls(state.board, new, state.may_stack),
        *(foul for play in plays if play.reading for foul in reading_fouls(play.reading)),
    )
    turn = Turn(state.mover, theme, lay.tiles, plays, struck=lay.struck)
    if lay.struck == "plays-again":
        after = replace(state, turns=(*state.turns, turn), draw=None)
    elif lay.struck == "turn-lost":
        after = _after_turn(state, turn)
    else:
        stock = state.stock.after_laying(state.mover, len(new))
        after = _after_turn(replace(laid, stock=stock), turn)
    return Verdict(after, tuple(f for f in dict.fromkeys(fouls) if f.rule not in lay.excused))


def _checked(letter: str) -> str:
    if len(letter) != 1 or not (letter.isalpha() or letter == WILDCARD):
        raise Impossible(f"A tile shows one letter, or {WILDCARD} if it is blank or flipped.")
    return letter


def _after_turn(state: State, turn: Turn) -> State:
    after = replace(
        state,
        themes=state.themes.with_next(turn.seat),
        mover=state.next_mover,
        draw=None,
        turns=(*state.turns, turn),
        passes=() if turn.tiles or turn.exchanged else (*state.passes, turn.seat),
    )
    return ending.with_ending(after)


def _empty_board(shape: Shape | None) -> Board:
    if shape and not all(side in SIDES for side in shape):
        raise Impossible(f"A board has between {SIDES[0]} and {SIDES[-1]} squares a side.")
    return Board(shape)


def _on_board(state: State, shape: Shape | None, origin: Square) -> State:
    if state.board.letters:
        raise Impossible("The board can change only while it has no tiles.")
    return replace(state, board=replace(_empty_board(shape), origin=origin), lifted={})
