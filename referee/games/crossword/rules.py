"""The rules of the classic crossword game."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce

from referee.core import tile_game as act
from referee.core import tile_rules
from referee.core.board import WILDCARD, Board, Square
from referee.core.common import plus, seats_with
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.stock import RACK, Stock
from referee.core.tile_rules import checked_seat
from referee.games.crossword.scoring import Turn, words_made
from referee.games.crossword.state import Action, Adjust, Finish, Forfeit, Settings, ShowRack, State

PLAYERS = range(2, 5)
CHALLENGE_BONUS = 5
_SCORELESS_TURNS = 6


class Crossword:
    name = "crossword"
    actions: Mapping[str, type[Action]] = {
        "lay": act.Placement,
        "pass": act.Pass,
        "exchange": act.Exchange,
        "lift": act.Lift,
        "put-back": act.PutBack,
        "go-first": act.GoFirst,
        "recount": act.Recount,
        "stop": act.Stop,
        "play-on": act.PlayOn,
        "adjust": Adjust,
        "forfeit": Forfeit,
        "show-rack": ShowRack,
        "finish": Finish,
    }

    def start(self, settings: Settings) -> State:
        """It takes a lone player too, who stands for everyone when a recording is scored."""
        edition, seats = settings.edition, tuple(range(len(settings.players)))
        if not 1 <= len(seats) <= PLAYERS[-1]:
            raise Impossible(f"Name between {PLAYERS[0]} and {PLAYERS[-1]} players.")
        edition.check()
        return State(
            settings=settings,
            edition=edition,
            board=Board(edition.shape),
            stock=reduce(Stock.refilled, seats, Stock(edition.tiles.total())),
            players=settings.players,
            seated=seats,
            totals=(0,) * len(seats),
        )

    def apply(self, state: State, action: Action) -> Verdict[State]:
        if state.left is not None:
            raise Impossible("The game is over: undo its end to play on.")
        if isinstance(action, act.Placement):
            return _lay(state, action)
        if isinstance(action, act.Exchange) and not state.may_exchange:
            foul = Foul("small-bag", f"An exchange needs {RACK} tiles in the bag.")
            return Verdict(_after(state, action), (foul,))
        return Verdict(_after(state, action))

    def standing(self, state: State) -> Standing:
        if state.left is None:
            return Standing(state.players, state.seated, state.totals, state.mover)
        winners = seats_with(state.totals, max(state.totals))
        return Standing(state.players, state.seated, state.totals, None, winners)

    def view(self, state: State, seat: Seat | None) -> State:
        """Racks are only counted until they are shown, so nothing here is secret."""
        return state

    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]:
        if state.left is not None or state.ending or seat != state.mover:
            return frozenset()
        return frozenset({act.Placement, act.Pass, *[act.Exchange] * state.may_exchange})


CROSSWORD = Crossword()


def settlement(settings: Settings, end: Finish) -> list[int]:
    """Return what each player gains or loses by the tiles left on the racks."""
    values = [settings.edition.value_of(rack) for rack in end.racks]
    doubles = settings.doubles_racks and end.out is not None
    gain = sum(values) * (2 if doubles else 1)
    return [gain if s == end.out else 0 if doubles else -value for s, value in enumerate(values)]


def _after(state: State, action: Action) -> State:
    match action:
        case act.Pass():
            turn = Turn(state.mover, "forfeit" if state.mover in state.forfeits else "pass")
            return _after_turn(replace(state, forfeits=state.forfeits - {state.mover}), turn)
        case act.Exchange():
            return _after_turn(state, Turn(state.mover, "exchange"))
        case act.Lift(squares):
            return tile_rules.lifted(state, squares)
        case act.PutBack(squares):
            return tile_rules.put_back(state, squares)
        case act.GoFirst(seat):
            return tile_rules.going_first(state, seat)
        case act.Recount(tiles, seat):
            state, may_have_ended = tile_rules.recounted(state, tiles, seat)
            return _with_ending(state) if may_have_ended else state
        case act.Stop():
            return replace(state, ending=state.ending or "agreed")
        case act.PlayOn():
            return replace(state, ending=None, scoreless=0, shown={})
        case Adjust(seat, points):
            return replace(state, totals=plus(state.totals, checked_seat(state, seat), points))
        case Forfeit(seat):
            return replace(state, forfeits=state.forfeits | {checked_seat(state, seat)})
        case ShowRack(seat, tiles):
            return replace(state, shown={**state.shown, checked_seat(state, seat): tiles})
        case Finish(racks, out):
            if len(racks) != len(state.players) or out not in (None, *state.seated):
                raise Impossible("Give the tiles left on every rack.")
            changes = zip(state.totals, settlement(state.settings, action), strict=True)
            totals, left = tuple(map(sum, changes)), tuple(map(len, racks))
            return replace(state, totals=totals, left=left, ending=state.ending or "agreed")
    raise Impossible("This game is played on its edition's board.")


def _lay(state: State, lay: act.Placement) -> Verdict[State]:
    tile_rules.check_placement(state.board, lay)
    new, names = lay.letters, {tile.square: tile.stands_for for tile in lay.tiles}
    laid = replace(tile_rules.with_tiles(state, new), blanks={**state.blanks, **names})
    words = words_made(state.settings.edition, laid.board, new, laid.blanks)
    laid = replace(laid, stock=state.stock.after_laying(state.mover, len(new)))
    turn = Turn(state.mover, "play", lay.tiles, words, lay.struck)
    fouls = tuple(foul for foul in _fouls(state, new) if foul.rule not in lay.excused)
    return Verdict(_after_turn(state if lay.went_back else laid, turn), fouls)


def _fouls(state: State, new: Mapping[Square, str]) -> Iterator[Foul]:
    board, edition = state.board, state.settings.edition
    yield from tile_rules.line_fouls(board, new)
    if not board.letters and (board.centre not in new or len(new) < 2):
        yield Foul("first-square", "The first turn covers the centre, with two tiles or more.")
    if board.letters and not tile_rules.joins_on(board, new):
        yield tile_rules.JOIN_ON
    if new.keys() & board.letters.keys():
        yield tile_rules.NO_STACKING
    if len(new) > RACK:
        yield tile_rules.ONE_RACK
    if surplus := Counter(new.values()) - state.unseen:
        tile = min(surplus)
        name, count = "blank" if tile == WILDCARD else tile, edition.tiles[tile]
        yield Foul("too-many", f"That is one {name} too many: the set has {count}.")


def _after_turn(state: State, turn: Turn) -> State:
    after = replace(
        state,
        mover=state.next_mover,
        turns=(*state.turns, turn),
        totals=plus(state.totals, turn.seat, turn.score),
        scoreless=0 if turn.score else state.scoreless + 1,
        shown={},
    )
    return _with_ending(after)


def _with_ending(state: State) -> State:
    """An ending stops nothing by itself, since the counts that it rests on may be wrong."""
    if tile_rules.has_gone_out(state):
        return replace(state, ending="went-out")
    return replace(state, ending="scoreless" if state.scoreless >= _SCORELESS_TURNS else None)
