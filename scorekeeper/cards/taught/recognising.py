"""Knowing a card again when it is half covered, or is misread as it was before."""

from collections.abc import Iterable, Mapping, Sequence

from referee.core.picture_cards import UNKNOWN, Card, face, shared, turned
from scorekeeper.cards.taught.evidence import card_of, doubts_of
from scorekeeper.cards.taught.pieces import AnyCardSession
from vision.cards.taught.reading import SeenCard


def sure_of(seen: SeenCard) -> Card:
    """Return a card's pictures, with UNKNOWN for a mere guess, so that no foul rests on one."""
    upper, lower = (UNKNOWN if p in doubts_of(seen) else p for p in card_of(seen))
    return upper, lower


def corrections(session: AnyCardSession) -> dict[Card, Card]:
    """Return what the players have made of each of the camera's readings that they put right."""
    first = {
        move.id: move.action
        for entry in reversed(session.log.entries)
        for edit in entry.edits
        for move in edit.moves
    }
    return {
        face(read): really
        for step in session.log.steps
        if step.move.evidence is not None and step.move.action is not first[step.move.id]
        for read, really in zip(
            session.table.cards_in(first[step.move.id]),
            session.table.cards_in(step.move.action),
            strict=False,
        )
        if face(read) != face(really)
    }


def recognised(
    seen: Sequence[SeenCard], known: Iterable[Card], corrected: Mapping[Card, Card]
) -> dict[SeenCard, Card]:
    """Return which of the known cards each is. Those that are new are left out."""

    def is_same(card: SeenCard, other: Card) -> bool:
        return face(card_of(card)) == face(other)

    def was_corrected(card: SeenCard, other: Card) -> bool:
        return corrected.get(face(card_of(card))) in (other, turned(other))

    def is_part(card: SeenCard, other: Card) -> bool:
        return bool(shared(sure_of(card), other)) and UNKNOWN in (*sure_of(card), *other)

    found, left = dict[SeenCard, Card](), list(known)
    for test in is_same, was_corrected, is_part:
        for card in seen:
            if card not in found and (same := next((k for k in left if test(card, k)), None)):
                found[card] = same
                left.remove(same)
    return found
