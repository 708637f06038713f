"""The crossword game's moves in words, for the page and for exports."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.board import WILDCARD
from referee.games.crossword.scoring import Turn
from referee.games.crossword.state import Adjust, Finish
from scorekeeper.games.crossword.commands import ChallengeWords, CrosswordSession, word_list
from scorekeeper.games.crossword.scene import blank_panel
from scorekeeper.layouts.board.challenging import challenge_offer
from scorekeeper.layouts.board.exhibits import after, tiles_added, unmarked
from scorekeeper.layouts.board.penalties import STRUCK, penalty
from scorekeeper.layouts.board.scene import amendments, foul_rows
from scorekeeper.layouts.board.turns import TileLog, TileStep, TurnAction, words_of
from scorekeeper.session.accounts import Line
from scorekeeper.session.asks import ask_seat
from scorekeeper.session.scene import HistoryItem, Offer, Row, Viewer
from scorekeeper.wording import listed, spelled

_NO_PLAY = {"pass": "passed", "exchange": "exchanged tiles", "forfeit": "missed a turn"}
_ADJUSTED = {"challenge": "was challenged in vain", "time": "ran over time"}


def line(log: TileLog, step: TileStep) -> Line | None:
    action, quiet = step.move.action, unmarked(step.verdict.state.board)
    if isinstance(action, Adjust):
        return Line(action.seat, _ADJUSTED[action.reason], quiet)
    if isinstance(action, Finish):
        return Line(None, "The end: the tiles left are counted", quiet, {"racks": action.racks})
    if not isinstance(action, TurnAction):
        return None
    turn: Turn = step.verdict.state.turns[-1]
    if not turn.tiles:
        return Line(turn.seat, _NO_PLAY[turn.kind], quiet)
    details = {
        "added": tiles_added(turn, step.before.board),
        "plays": [{"word": word.text, "points": word.points} for word in turn.plays],
        "fouls": step.verdict.fouls,
        "struck": turn.struck,
    }
    text = f"played {words_of(turn)}" + (f" ({STRUCK[turn.struck]})" if turn.struck else "")
    return Line(turn.seat, text, after(log, step, [tile.square for tile in turn.tiles]), details)


def history_item(session: CrosswordSession, step: TileStep, viewer: Viewer) -> HistoryItem | None:
    if isinstance(action := step.move.action, Adjust):
        return HistoryItem(
            step.move.id, action.seat, _ADJUSTED[action.reason], points=action.points
        )
    if not isinstance(action, TurnAction):
        return None
    turn: Turn = step.verdict.state.turns[-1]
    name, total = session.log.state.players[turn.seat], session.log.state.totals[turn.seat]
    changes = tuple(amendments(session, step)) if viewer.is_host and not session.is_over else ()
    item = HistoryItem(step.move.id, turn.seat, "", more=changes, photo=step.move.evidence)
    if not turn.tiles:
        return replace(item, text=_NO_PLAY[turn.kind], spoken=f"{name} {_NO_PLAY[turn.kind]}.")
    if turn.struck:
        rows = (
            *(Row(word=spelled(word.tiles)) for word in turn.plays),
            Row(f"No points: {STRUCK[turn.struck]}."),
        )
        return replace(item, points=0, struck=True, rows=rows)
    said = listed(turn.words).replace(WILDCARD, " blank ").lower()
    may_challenge = viewer.acts_for(viewer.seat) and penalty(session, step) != "points-lost"
    return replace(
        item,
        points=turn.score,
        offers=(_challenge(session, step, turn, viewer),) if may_challenge else (),
        rows=(*_sums(session, turn), *foul_rows(step.verdict)),
        more=(*_renamings(session, step, turn, viewer), *changes),
        spoken=f"{name} scores {turn.score} for {said}, making {total}.",
    )


def _sums(session: CrosswordSession, turn: Turn) -> Iterator[Row]:
    known = word_list(session) if session.log.state.settings.word_hints else None
    for word in turn.plays:
        is_missing = known and WILDCARD not in word.text and not known.has(word.text)
        hints = (f"Not in {known.name}.",) if known and is_missing else ()
        yield Row(word=spelled(word.tiles), note=word.working, remarks=hints)
    parts = [f"{word.text} {word.points}" for word in turn.plays]
    parts += [f"{turn.bonus} for seven tiles"] * bool(turn.bonus)
    if len(parts) > 1:
        yield Row(f"{' + '.join(parts)} = {turn.score}", tone="strong")


def _renamings(
    session: CrosswordSession, step: TileStep, turn: Turn, viewer: Viewer
) -> Iterator[Offer]:
    for tile in turn.tiles if viewer.acts_for(turn.seat) else ():
        if tile.letter == WILDCARD and session.table.owners.get(tile.square) is step:
            label = f"The blank is not {tile.stands_for}" if tile.stands_for else "Name the blank"
            yield Offer(label, blank_panel(session, tile.square), weight="small")


def _challenge(session: CrosswordSession, step: TileStep, turn: Turn, viewer: Viewer) -> Offer:
    state = session.log.state
    others = [seat for seat in state.seated if seat != turn.seat and viewer.acts_for(seat)]
    who = (ask_seat("by", "Who challenges?", state.players, others),) * (len(others) > 1)
    words = (
        Offer(
            f"No such word: {words_of(turn)}", ChallengeWords(step.move.id, turn.words, by=by), who
        )
        for by in (others[:1] if turn.words else ())
    )
    return challenge_offer(session, step, viewer, words)
