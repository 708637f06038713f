"""From a look at a Solitaire table to the actions that led there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from referee.core.picture_cards import UNKNOWN, UNSEEN, Card, PictureId, face
from referee.games.solitaire.rules import SOLITAIRE, Action, Flip, Reveal, TakeBack
from referee.games.solitaire.state import PILES, PLACES, Clear, Move, Series, State

Column: TypeAlias = tuple[PictureId, ...]  # what shows of a pile, from the top down
Path: TypeAlias = tuple[Action, ...]

_MOST_STEPS = 4
_MOST_TRIED = 400
_MOST_MISSED = 2  # cards of a series that the camera may fail to find


def showing(series: Series) -> Column:
    """Each card covers the lower picture of the one before, so n cards show n + 1 pictures."""
    return (*(card[0] for card in series), series[-1][1]) if series else ()


def fits(column: Column, series: Series) -> bool:
    """Whether the series could look so. Only the card at its open end has to be found."""
    expected = showing(series)
    missed = len(expected) - len(column)
    if not missed:
        ways = (column, column[::-1]) if len(series) == 1 else (column,)
        return any(all(map(_may_be, way, expected)) for way in ways)
    if missed not in range(min(_MOST_MISSED, len(column) - 1) + 1) or UNKNOWN in column[-2:]:
        return False
    return column[-2:] == expected[-2:] and _is_part(column, series)


def _is_part(column: Column, series: Series) -> bool:
    rest = iter(showing(series))
    return all(any(_may_be(seen, picture) for picture in rest) for seen in column)


def _may_be(seen: PictureId, expected: PictureId) -> bool:
    return seen == expected or UNKNOWN in (seen, expected)


def follow(state: State, columns: Sequence[Column], hand: Card | None) -> Path | None:
    """What happened, if the seven piles show these pictures and the hand this card.

    The answer is a few legal steps if any will do, or else one foul. It is None if nothing so
    simple explains the table.
    """
    if len(columns) != PILES:
        return None
    if (path := _followed(state, columns, hand)) is not None:
        return path
    # Part of a series is nowhere to be seen, so the camera has missed it.
    whole = [
        showing(pile.series) if column and _is_part(column, pile.series) else column
        for column, pile in zip(columns, state.piles, strict=True)
    ]
    return None if whole == list(columns) else _followed(state, whole, hand)


def _followed(state: State, columns: Sequence[Column], hand: Card | None) -> Path | None:
    for path, after in _candidates(state, columns):
        reveals = _reveals(after, columns)
        if reveals is not None and not any(_never_left(state, reveal) for reveal in reveals):
            return (*path, *reveals, *_hand(after, hand))
    return None


def _candidates(state: State, columns: Sequence[Column]) -> Iterator[tuple[Path, State]]:
    yield (), state
    if state.before:
        yield (TakeBack(),), state.before
    known = {face(card) for pile in state.piles for card in pile.series}
    changed = (c for c, pile in zip(columns, state.piles, strict=True) if not fits(c, pile.series))
    fresh = [card for column in changed for card in pairwise(column) if face(card) not in known]
    queue: list[tuple[Path, State]] = [((), state)]
    for path, reached in queue:
        if len(path) == _MOST_STEPS or len(queue) > _MOST_TRIED:
            break
        for step in _legal_steps(reached, columns, fresh):
            queue.append(((*path, step), SOLITAIRE.apply(reached, step).state))
            yield queue[-1]
    if before := state.before:  # A series in the air looks just like one that was cleared.
        yield from (((TakeBack(), s), SOLITAIRE.apply(before, s).state) for s in before.hints)
    verdicts = [(step, SOLITAIRE.apply(state, step)) for step in _any_steps(state)]
    for step, verdict in sorted(verdicts, key=lambda tried: len(tried[1].fouls)):
        yield (step,), verdict.state


def _legal_steps(state: State, columns: Sequence[Column], fresh: list[Card]) -> Iterator[Action]:
    yield from state.hints
    spaces = [n for n, pile in enumerate(state.piles) if pile.empty and columns[n]]
    bare = [n for n, pile in enumerate(state.piles) if pile.series and not pile.hidden]
    yield from (Move(source, space) for source in bare for space in spaces)
    # A card may have turned up and been played between two looks.
    up = {face(card) for place in PLACES for card in state.at(place)}
    for card in fresh:
        if face(card) not in up:
            yield from (Reveal(place, card) for place in state.unrevealed)
            if state.stock or state.waste:
                yield Flip(card)


def _any_steps(state: State) -> Iterator[Action]:
    for source in PLACES:
        series = state.at(source)
        for start, card in enumerate(series):
            for target in range(PILES):
                for top in card[0], series[-1][1]:
                    yield Move(source, target, top, len(series) - start if start else None)
        if source is not None and series:
            yield Clear(source)


def _reveals(state: State, columns: Sequence[Column]) -> list[Reveal] | None:
    """The cards that must turn up for the piles to look so. None if that is not enough."""
    reveals = []
    for place, (pile, column) in enumerate(zip(state.piles, columns, strict=True)):
        turned_up = len(column) == 2 and pile.hidden and not pile.series
        if not turned_up and not fits(column, pile.series):
            return None
        unread = showing(pile.series).count(UNKNOWN)
        if turned_up or (len(pile.series) == 1 and column.count(UNKNOWN) < unread):
            reveals.append(Reveal(place, (column[0], column[1])))
    return reveals


def _never_left(state: State, reveal: Reveal) -> bool:
    """A card that is still there has not been played, whatever an unread one might be."""
    return UNKNOWN not in reveal.card and face(reveal.card) in map(face, state.at(reveal.place))


def _hand(state: State, seen: Card | None) -> Path:
    top = state.at(None)
    if seen is None or not (state.stock or top) or (top and face(top[0]) == face(seen)):
        return ()
    return (Reveal(None, seen) if top == (UNSEEN,) else Flip(seen),)
