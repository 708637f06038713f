"""Carrying a merge of two of the deck's pictures into the game in progress."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from referee.core.picture_cards import PictureId
from scorekeeper.cards.taught.session import AnyCardSession
from scorekeeper.session.log import becoming

Session = TypeVar("Session", bound=AnyCardSession)

# The fields of actions and notes that hold a picture, and those that hold tuples of them.
_ONE = "picture", "top"
_MANY = "card", "cards", "melds", "discards", "series", "waste", "lying"


def with_merges(session: Session) -> Session:
    """Return the game with each merged picture replaced by the one that it is now part of.

    Undo does not reverse this, since the deck stays as it is.
    """
    heirs = {one.id: one.merged_into for one in session.notes.faces if one.merged_into is not None}
    if not heirs:
        return session
    session = replace(session, notes=_renamed(session.notes, heirs))
    # From the moves as made, or an earlier merge would outlast the Undo of a correction.
    made = {move.id: move.action for move in session.log.moves_as_made}
    edits = [
        becoming(step, action)
        for step in (session.log.steps if session.matches_pictures else ())
        if (action := _renamed(made[step.move.id], heirs)) != step.move.action
    ]
    if not edits:
        return session
    text = "Pictures were merged in the deck, and now match each other."
    return replace(session, log=session.log.with_notice(text, *edits))


def _renamed(value: Any, heirs: Mapping[PictureId, PictureId], name: str = "") -> Any:
    """Return a copy of a value with new pictures. `name` is that of the field that holds it."""
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value)]
        return replace(value, **{one: _renamed(getattr(value, one), heirs, one) for one in names})
    if isinstance(value, tuple):
        return tuple(_renamed(item, heirs, "picture" if name in _MANY else name) for item in value)
    return heirs.get(value, value) if name in _ONE else value
