"""Watching Peace: which cards are newly turned, and whose each is."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from referee.core.game import Seat
from referee.core.picture_cards import UNSEEN, Card, face, faces, is_read
from referee.games.peace.rules import Turn
from referee.games.peace.state import State
from scorekeeper.cards.taught.evidence import card_of, photographed
from scorekeeper.cards.taught.watcher import CardsInView, CardWatcher
from scorekeeper.games.peace.table import PeaceSession
from scorekeeper.session.watching import Unclear, Waiting
from vision.arrays import Points
from vision.cards.inputs import overlap
from vision.cards.taught.reading import SeenCard

_WHOLE = 1000  # A turn's evidence keeps each card's middle, in thousandths of the picture's width.


class PeaceWatcher(CardWatcher[PeaceSession]):
    _between_rounds: tuple[SeenCard, ...] = ()

    def took(self, session: PeaceSession, look: CardsInView) -> PeaceSession:
        state, showing = session.log.state, [card_of(card) for card in look.tops]
        fresh = _fresh(session, [card for card in look.tops if card_of(card) != UNSEEN])
        # With no picture known it may be a back or a coaster, so it only makes up the number.
        strangers = [card for card in look.tops if self._is_a_stranger(card, fresh)]
        if fresh and len(fresh) + len(strangers) == len(state.due):
            fresh += strangers
        if not look.is_photo and not fresh:
            self._between_rounds = look.cards
        if not fresh:
            kept = {*map(face, showing), *_counted(session)}
            return session.table.with_lying(
                card for card in session.notes.lying if face(card) in kept
            )
        session.table.check_open()
        if len(fresh) < len(state.due):
            count = f"{len(fresh)} of {len(state.due)} cards read"
            raise Waiting(f"Only {count}: lay them apart." if look.is_photo else f"{count}.")
        fresh = _clockwise(fresh)
        middles = np.array([card.centre for card in fresh]) * _WHOLE / look.picture.shape[1]
        turn = Turn(tuple(map(card_of, fresh)), _seats(session, middles))
        evidence = photographed(look.picture, fresh, middles)
        after = session.having_seen("the round", [turn], evidence).table.with_tapped({})
        # In a tie the round's first cards may be covered now, and show again as they are gathered.
        return after.table.with_lying(
            (faces(showing) | faces(session.notes.lying if state.pot else ())).elements()
        )

    def _is_a_stranger(self, card: SeenCard, fresh: list[SeenCard]) -> bool:
        is_new = all(overlap(card.corners, old.corners) < 0.3 for old in self._between_rounds)
        is_card_sized = any(abs(card.length / other.length - 1) < 0.12 for other in fresh)
        return card_of(card) == UNSEEN and is_new and is_card_sized


def _fresh(session: PeaceSession, tops: Sequence[SeenCard]) -> list[SeenCard]:
    """Those not counted yet. Won cards may lie about face up for as long as players like."""
    counted, fresh, state = faces(session.notes.lying), [], session.log.state
    for card in tops:
        counted[face(card_of(card))] -= 1
        if counted[face(card_of(card))] < 0:
            fresh.append(card)
    if len(fresh) + 1 == len(tops) == len(state.due) and _turns_a_card_just_won(state):
        return list(tops)
    return fresh


def _counted(session: PeaceSession) -> set[Card]:
    """Any other card is forgotten once out of view: one that was undone may be turned again."""
    cards: list[Card] = []
    for step in session.log.steps:
        cards += session.table.cards_in(step.move.action)
        cards += (one.card for one in session.table.evidence(step).sightings)
    return {face(card) for card in cards if is_read(card)}


def _turns_a_card_just_won(state: State) -> bool:
    last = state.showdowns[-1] if state.showdowns else None
    return last is not None and last.taker is not None and state.stacks[last.taker] == last.pot


def _clockwise(cards: list[SeenCard]) -> list[SeenCard]:
    """From the leftmost. Cards in a row go from left to right."""
    cards = sorted(cards, key=lambda card: float(card.centre[0]))
    offsets = np.array([card.centre for card in cards])
    offsets -= offsets.mean(axis=0)
    if np.ptp(offsets[:, 1]) < cards[0].length / 2:
        return cards
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    return [cards[n] for n in np.argsort((angles - angles[0]) % (2 * np.pi))]


def _seats(session: PeaceSession, middles: Points) -> tuple[Seat, ...]:
    """By where each player's card lay last time. Empty until that is known."""
    state, places = session.log.state, _places(session)
    players = state.due if len(middles) == len(state.due) else state.seated
    is_known = places.keys() >= set(players)
    if players == state.due and len(middles) == len(players) and not is_known:
        return ()
    if len(middles) > len(players) or not is_known:
        raise Unclear(
            f"{len(middles)} new cards are face up, for {len(state.due)} players:"
            " turn the others face down."
        )

    def distance(seats: tuple[Seat, ...]) -> float:
        """Squared, so that the best order is the same if the camera has shifted."""
        return float(np.square(middles - [places[seat] for seat in seats]).sum())

    orders = (o for o in permutations(players, len(middles)) if set(o) >= set(state.due))
    return min(orders, key=distance)


def _places(session: PeaceSession) -> dict[Seat, Points]:
    places: dict[Seat, Points] = {}
    for step in reversed(session.log.steps):
        middles = np.array(session.table.evidence(step).places)
        for seat, middle in zip(session.table.owners(step), middles, strict=False):
            if seat is not None:
                places.setdefault(seat, middle)
        if places.keys() >= set(session.log.state.seated):
            break
    return places
