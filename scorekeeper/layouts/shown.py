"""For games that are played face down, and judged on the few cards that are turned up."""

from collections.abc import Callable, Collection
from typing import Any

from referee.core.cards import UNKNOWN, Card
from scorekeeper.cards.indexed.evidence import is_near
from scorekeeper.cards.indexed.pieces import AnyHouseSession, HouseSession, OwnTable
from scorekeeper.session.log import Edit, Step
from vision.cards.seen import Face, Look

_OVERLAPPING = 0.5  # card lengths between centres; cards side by side are 0.7 apart


def awaits_word(session: AnyHouseSession, step: Step[Any, Any]) -> bool:
    """Return whether the camera's move waits for the table's word, since a card is unread."""
    return UNKNOWN in session.table.cards_shown(step.move.action)


def settled(
    session: HouseSession[OwnTable],
    word: object,
    waits: Callable[[HouseSession[OwnTable], Step[Any, Any]], bool] = awaits_word,
) -> HouseSession[OwnTable]:
    """Log the table's word on the cards shown.

    It replaces a move of the camera's that `waits` for it, and keeps that move's picture.
    """
    last = session.table.last_in_turn
    if last is None or last.move.evidence is None or not waits(session, last):
        return session.after("the last move", word)
    edit = session.log.appending(word, evidence=last.move.evidence)
    return session.logged("the last move", Edit(last.move.id), edit)


def turned_up(
    session: AnyHouseSession, look: Look, due: bool, taken: Collection[Card] = ()
) -> list[Face]:
    """Return the new cards that lie apart, or on ones `taken`. The rest may be in a hand.

    A back can pass for an unsure face, so those count only when a flip is `due`.
    """
    lying = session.notes.lying
    untaken = [f for f in look.faces if f.guess not in (taken if f.sure else (*lying, *taken))]
    return [
        face
        for face in look.landed
        if face.whole
        and (face.sure or due)
        and face.guess not in (*lying, *taken)
        and not is_near(face, (one for one in untaken if one is not face), _OVERLAPPING)
    ]
