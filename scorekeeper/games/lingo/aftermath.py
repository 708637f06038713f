"""What an amendment means for the theme claims of other turns, and for themes that were shown."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.game import Seat
from referee.core.tile_game import GoFirst
from referee.games.lingo.actions import Lay, PlayAt, SwapTheme
from scorekeeper.games.lingo.plays import Played
from scorekeeper.games.lingo.turns import LingoLog, LingoSession, LingoStep, lay_of, lays, turn_of
from scorekeeper.session.log import becoming


def with_claims_in_place(before: LingoSession, after: LingoSession) -> LingoSession:
    """Keep each claim with the player, the theme and the word that it was made for."""
    if not after.log.goes_on_from(before.log):
        return after
    earlier = {step.move.id: step for step, _ in lays(before.log)}
    edits = [
        becoming(step, kept)
        for step, lay in lays(after.log)
        if (old := earlier.get(step.move.id, step)) is not step
        and (kept := _carried_over(old, step)) != lay
    ]
    return replace(after, log=after.log.with_last_extended(*edits)) if edits else after


def with_shown_themes_swapped(before: LingoSession, after: LingoSession) -> LingoSession:
    """Deal another theme to each player who holds, once more, one that the table has seen."""
    log, known = after.log, before.log.steps
    if not known or log.steps[len(known) - 1 : len(known)] == known[-1:]:
        return after  # Nothing was amended.
    shown = set(_shown_themes(before, after))
    for seat in log.state.seated if log.state.left is None else ():
        themes, swaps = log.state.themes, 0
        if seat in before.log.state.seated and themes.of(seat) == before.log.state.themes.of(seat):
            continue
        while (seat, themes.of(seat)) in shown and swaps < len(themes.deck):
            themes, swaps = themes.with_next(seat), swaps + 1
        if 0 < swaps < len(themes.deck):
            log = _swapped(log, seat, swaps)
    return after if log is after.log else replace(after, log=log)


def with_undone_theme_swapped(before: LingoSession, after: LingoSession) -> LingoSession:
    """Deal another theme to the player whose first turn was just undone, if another goes first."""
    log, seat = before.log, before.log.state.mover
    undone = (log.entries[entry.undoes] for entry in log.entries[-1:] if entry.undoes is not None)
    actions = (move.action for entry in undone for edit in entry.edits for move in edit.moves)
    was_shown = log.state.themes.deck and any(isinstance(action, Lay) for action in actions)
    is_chosen = (
        after.log.ends_with_new_move(log) and type(after.log.steps[-1].move.action) is GoFirst
    )
    if not (was_shown and is_chosen) or after.log.state.mover == seat:
        return after
    return replace(after, log=_swapped(after.log, seat, 1))


def _swapped(log: LingoLog, seat: Seat, times: int) -> LingoLog:
    text = f"The table has seen {log.state.players[seat]}'s theme, so they have a new one."
    return log.with_notice(text, log.appending(*[SwapTheme(seat, shown=True)] * times))


def _carried_over(old: LingoStep, new: LingoStep) -> Lay:
    lay, was, now = lay_of(new), turn_of(old), turn_of(new)
    if was.seat != now.seat:
        return replace(lay, claims=(), declined=(), barred=(), theme=None)

    def moved(at: PlayAt) -> PlayAt:
        """Return the play's name, by another tile if the one that named it has gone."""
        if any(at.names(play.run) for play in now.plays):
            return at
        squares = [s for play in was.plays if at.names(play.run) for s in play.run.squares]
        names = [replace(at, square=square) for square in squares]
        heirs = (play for play in now.plays if any(name.names(play.run) for name in names))
        return next((Played(new, play).name for play in heirs), at)

    return replace(
        lay,
        claims=tuple(map(moved, lay.claims)),
        declined=tuple(map(moved, lay.declined)),
        barred=tuple(map(moved, lay.barred)),
        theme=lay.theme if was.theme == now.theme else was.theme,
    )


def _shown_themes(before: LingoSession, after: LingoSession) -> Iterator[tuple[Seat, str]]:
    """Yield the themes that closed turns showed, but for a turn that its player is to play again.

    That is one that was undone or lifted. It keeps its theme, since Done may close it as it was.
    """
    scored = after.log.state.board.letters.keys() | {tile.square for tile in after.notes.denied}
    for step, lay in lays(before.log):
        turn = turn_of(step)
        if turn.theme and not lay.went_back and scored & lay.letters.keys():
            yield turn.seat, turn.theme
