"""From the lines of a GCG file to a game, scored by its tiles and not by what the file claims."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from referee.core.board import WILDCARD
from referee.core.edition import Edition
from referee.core.game import Impossible, Seat, Verdict
from referee.core.tile_game import Exchange, GoFirst, Pass, Placement, Tile
from referee.games.crossword.rules import CROSSWORD, PLAYERS
from referee.games.crossword.state import Action, Adjust, Finish, Rack, Settings, State
from scorekeeper.errors import Refused
from scorekeeper.games.crossword import gcg
from scorekeeper.library import Library
from scorekeeper.session.names import LONGEST_NAME, tidied
from scorekeeper.words.editions import USUAL, built_in
from scorekeeper.words.lists import BUILT_IN


@dataclass(frozen=True)
class Replayed:
    move: gcg.Move
    before: State
    verdict: Verdict[State]
    points: int


@dataclass
class Game:
    settings: Settings
    actions: list[Action] = field(default_factory=list)
    lines: list[Replayed] = field(default_factory=list)

    @property
    def disagreements(self) -> list[Replayed]:
        return [one for one in self.lines if one.points != one.move.points]


def in_best_edition(library: Library, data: bytes) -> tuple[Settings, list[Action], str]:
    """Return a file's game in the edition that best gives its scores, and any remark on those."""
    record, games, refusals = gcg.parsed(data), list[Game](), list[_BadLine]()
    editions = library.editions.all().values()
    for edition in sorted(
        editions, key=lambda one: one.name.casefold() != record.edition.casefold()
    ):
        try:
            games.append(replayed(record, edition))
        except _BadLine as error:
            refusals.append(error)
    if not games:
        raise max(refusals, key=lambda error: error.line)
    game = min(games, key=lambda game: len(game.disagreements))
    settings = game.settings
    remarks = (
        f"Line {one.move.line} of the file claims {one.move.points} points. By the"
        f" {settings.edition.name} tiles it scores {one.points}, and the game goes by the tiles."
        for one in game.disagreements
    )
    word_list = BUILT_IN if settings.edition == built_in()[USUAL] else ""
    return replace(settings, word_list=word_list), game.actions, next(remarks, "")


class _BadLine(Refused):
    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line = line


def replayed(record: gcg.Record, edition: Edition) -> Game:
    if len(record.players) not in PLAYERS:
        raise Refused(f"It has to name between {PLAYERS[0]} and {PLAYERS[-1]} players.")
    # Tournaments give the other's tiles twice over, and take nothing from their holder.
    ends = [move.is_loss for move in record.moves if move.kind == "rack"]
    game = Game(Settings(_names(record), edition, doubles_racks=bool(ends) and not any(ends)))
    state, nicks = CROSSWORD.start(game.settings), list(record.players)
    racks, out = dict[Seat, Rack](), None
    for move in record.moves:
        try:
            if move.nick not in nicks:
                raise Impossible(f"No #player line names {move.nick[:LONGEST_NAME]}.")
            seat, before, verdict = nicks.index(move.nick), state, Verdict(state)
            if move.kind == "rack":
                rack = tuple(_tile(tile, edition).letter for tile in gcg.tiles_in(move.tiles))
                points = edition.value_of(rack) * (
                    -1 if move.is_loss else 1 + game.settings.doubles_racks
                )
                if move.is_loss:
                    racks[seat] = rack
                else:
                    out = seat
                    racks |= {(seat + 1) % len(nicks): rack} if game.settings.doubles_racks else {}
            elif (racks or out is not None) and move.kind not in ("time", "challenge"):
                raise Impossible("The game is over by then.")
            else:
                verdict = _made(game, move, seat, state)
                state, points = verdict.state, verdict.state.totals[seat] - before.totals[seat]
        except Impossible as error:
            raise _BadLine(move.line, error) from error
        game.lines.append(Replayed(move, before, verdict, points))
    if ends:
        game.actions.append(Finish(tuple(racks.get(seat, ()) for seat in state.seated), out))
    return game


def _names(record: gcg.Record) -> tuple[str, ...]:
    """Return the full names; or if those do not tell the players apart, numbered ones."""
    names = [tidied((name or nick)[:LONGEST_NAME]) for nick, name in record.players.items()]
    if all(names) and len({name.casefold() for name in names}) == len(names):
        return tuple(names)
    return tuple(tidied(f"{name[: LONGEST_NAME - 2]} {n}") for n, name in enumerate(names, 1))


def _made(game: Game, move: gcg.Move, seat: Seat, state: State) -> Verdict[State]:
    """Add a move's actions to the game, and return the last verdict."""
    actions: list[Action]
    if move.kind in ("challenge", "time"):
        actions = [Adjust(seat, move.points, "time" if move.kind == "time" else "challenge")]
    elif move.kind == "taken-back":
        last = game.lines[-1] if game.lines else None
        if not last or (last.move.kind, last.move.nick) != ("play", move.nick):
            raise Impossible("Only the play just made can be taken back, by its own player.")
        lay, state = game.actions.pop(), last.before
        assert isinstance(lay, Placement)
        state = replace(state, mover=seat)
        actions = [replace(lay, struck="turn-lost")]
    else:
        passes = [Pass(inferred=True)] * ((seat - state.mover) % len(state.players))
        actions = [GoFirst(seat)] if passes and not state.turns else [*passes]
        if move.kind == "play":
            actions.append(Placement(tuple(_placed(move, state))))
        else:
            actions.append(Pass() if move.kind == "pass" else Exchange())
    for action in actions:
        state = (verdict := CROSSWORD.apply(state, action)).state
    game.actions += actions
    return verdict


def _placed(move: gcg.Move, state: State) -> Iterator[Tile]:
    place, is_across = move.place.upper(), move.place[0].isdigit()
    number, column = (place[:-1], place[-1]) if is_across else (place[1:], place[0])
    row, col = int(number) - 1, ord(column[0]) - ord("A")
    for index, text in enumerate(gcg.tiles_in(move.tiles)):
        square = (row, col + index) if is_across else (row + index, col)
        older = state.board.letters.get(square)
        if older is None and text == gcg.OLDER:
            raise Impossible("The word runs through a tile that is not there.")
        if older is None:
            yield replace(_tile(text, state.settings.edition), square=square)
        elif older != WILDCARD and text not in (gcg.OLDER, older, older.lower()):
            raise Impossible(f"The word has {text} where the board has {older}.")


def _tile(text: str, edition: Edition) -> Tile:
    """Return a tile on no square in particular. A small letter is a blank."""
    if text in edition.values:
        return Tile((0, 0), text, told=True)
    names = {gcg.BLANK: ""} | {letter.lower(): letter for letter in edition.values}
    if text not in names:
        raise Impossible(f"The {edition.name} set has no {text}.")
    return Tile((0, 0), WILDCARD, told=True, stands_for=names[text])
