"""Watching Go Fish: which cards are newly laid, how they pair up, and whose they are."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

import numpy as np

from referee.core.game import Seat
from referee.core.picture_cards import UNSEEN, Card, face, faces, shared
from referee.games.go_fish.rules import Lay, TakeBack
from scorekeeper.cards.taught.evidence import card_of, photographed
from scorekeeper.cards.taught.recognising import corrections, recognised, sure_of
from scorekeeper.cards.taught.watcher import CardsInView, CardWatcher
from scorekeeper.games.go_fish.table import GoFishSession
from scorekeeper.layouts.groups import gap, grouped, laid_face_up
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.watching import Waiting
from vision.arrays import Points
from vision.cards.taught.reading import SeenCard

_BESIDE, _OWN_PATCH = 0.4, 2.0  # card lengths: between a pair's edges, and two pairs' middles
_WHOLE = 1000  # A pair's evidence keeps its middle, in thousandths of the picture's width.


class GoFishWatcher(CardWatcher[GoFishSession]):
    def took(self, session: GoFishSession, look: CardsInView) -> GoFishSession:
        cards = [card for card in laid_face_up(look) if card_of(card) != UNSEEN]
        after = _without_faults_lifted(session, cards)
        counted = _counted(after, cards)
        fresh = [card for card in cards if card not in counted]
        for together in chain.from_iterable(map(_pairs, grouped(fresh, _are_beside))):
            after = _with_laid(after, together, look)
            counted.update(zip(together, after.log.state.laid[-1].cards, strict=True))
        after = after.table.with_lying(counted.values())
        if after.log is session.log and look.is_photo and len(cards) > len(counted):
            raise Waiting("A card has no partner: lay each pair side by side.")
        return after


def _are_beside(one: SeenCard, other: SeenCard) -> bool:
    return gap(one, other) < _BESIDE


def _counted(session: GoFishSession, cards: Sequence[SeenCard]) -> dict[SeenCard, Card]:
    """A good pair stays counted when it is covered, pushed aside or put away."""
    laid = faces(chain.from_iterable(lay.cards for lay in session.log.state.laid))
    corrected = corrections(session)
    lying = faces(corrected.get(face(card), card) for card in session.notes.lying)
    return recognised(cards, (laid | lying).elements(), corrected)


def _without_faults_lifted(session: GoFishSession, cards: Sequence[SeenCard]) -> GoFishSession:
    """Once cards at fault are parted, any that is left lying there is free to make a pair."""
    corrected = corrections(session)
    for lay in session.log.state.faults:
        lying = faces(corrected.get(face(card), card) for card in session.notes.lying)
        still = list(recognised(cards, lay.cards, corrected))
        is_whole = len(still) == len(lay.cards) and len(grouped(still, _are_beside)) == 1
        if not is_whole and faces(lay.cards) <= lying:
            session = session.having_seen("taking back", [TakeBack(lay.cards)], Evidence())
            session = session.table.with_lying((lying - faces(lay.cards)).elements())
    return session


def _pairs(group: list[SeenCard]) -> list[Sequence[SeenCard]]:
    """A row of several pairs is read as favours the player. An odd card waits for its partner."""
    if len(group) == 3 and shared(*map(sure_of, group[:2])) & set(sure_of(group[2])):
        return [group]
    readings = [list(_matches_first(group))]
    if len(group) % 2 == 0:
        readings.insert(0, [group[n : n + 2] for n in range(0, len(group), 2)])
    return max(readings, key=lambda pairs: sum(map(_match, pairs)))


def _matches_first(group: list[SeenCard]) -> Iterator[Sequence[SeenCard]]:
    left = set(group)
    for pair in sorted(combinations(group, 2), key=lambda pair: (not _match(pair), gap(*pair))):
        if left >= set(pair) and (_match(pair) or (len(left) % 2 == 0 and _are_beside(*pair))):
            left -= set(pair)
            yield pair


def _match(pair: Iterable[SeenCard]) -> bool:
    return bool(shared(*map(card_of, pair)))


def _with_laid(
    session: GoFishSession, cards: Sequence[SeenCard], look: CardsInView
) -> GoFishSession:
    read = tuple(map(card_of, cards))
    if Lay(read).foul:
        read = tuple(map(sure_of, cards))
    if look.is_photo:  # From one photo to the next the camera moves, so a place says nothing.
        return session.having_seen("the pair", [Lay(read)], photographed(look.picture, cards))
    zoom = _WHOLE / look.picture.shape[1]
    middle = np.mean([card.centre for card in cards], axis=0) * zoom
    side = next((side for card in cards if (side := look.sides.get(card)) is not None), None)
    seat = session.table.sides.seat_at(side)
    if side is None:
        seat = _owner_beside(session, middle, _OWN_PATCH * cards[0].length * zoom)
    lay = Lay(read, None if session.log.state.last_ask else seat)  # Entered asks tell whose it is.
    evidence = photographed(look.picture, cards, [middle])
    return session.table.having_filmed("the pair", [lay], evidence, side)


def _owner_beside(session: GoFishSession, middle: Points, reach: float) -> Seat | None:
    """Return the owner of the nearest pair, if one is within reach."""
    nearby = [
        (distance, lay.seat)
        for step, lay in session.table.lays
        for place in session.table.evidence(step).places
        if lay.seat is not None and (distance := float(np.linalg.norm(middle - place))) < reach
    ]
    return min(nearby)[1] if nearby else None
