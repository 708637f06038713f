"""Carrying merged and renamed pictures of the deck into the game in progress."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from referee.core.picture_cards import Card, PictureId, face
from scorekeeper.cards.taught.pieces import AnyCardSession, Session
from scorekeeper.session.log import becoming

_LATELY = 8  # moves that may show a card which is still in view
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
        for step in (session.log.steps if session.table.matches_pictures else ())
        if (action := _renamed(made[step.move.id], heirs)) != step.move.action
    ]
    if not edits:
        return session
    text = "Pictures were merged in the deck, and now match each other."
    return replace(session, log=session.log.with_notice(text, *edits))


def reread(session: AnyCardSession, old: Card, new: Card) -> AnyCardSession:
    """Return the session with a card on the table renamed, after an edit of the deck."""
    after = session.table.with_lying(
        new if face(c) == face(old) else c for c in session.notes.lying
    )
    for step in reversed(session.log.steps[-_LATELY:]):
        for place, card in enumerate(session.table.cards_in(step.move.action)):
            if face(card) == face(old):
                return after.table.corrected(step.move.id, place, new)
    return after


def _renamed(value: Any, heirs: Mapping[PictureId, PictureId], name: str = "") -> Any:
    """Return a copy of a value with new pictures. `name` is that of the field that holds it."""
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value)]
        return replace(value, **{one: _renamed(getattr(value, one), heirs, one) for one in names})
    if isinstance(value, tuple):
        return tuple(_renamed(item, heirs, "picture" if name in _MANY else name) for item in value)
    return heirs.get(value, value) if name in _ONE else value
