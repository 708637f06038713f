"""Watching Go Fish: which cards are newly laid, how they pair up, and whose they are."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

import numpy as np

from referee.game import Seat
from referee.loonacy.cards import UNSEEN, Card, face, faces, shared
from referee.loonacy.go_fish import Lay, TakeBack
from scorekeeper.evidence import Evidence
from scorekeeper.loonacy.evidence import card_of, photographed
from scorekeeper.loonacy.go_fish.sitting import GoFishSitting
from scorekeeper.loonacy.groups import gap, grouped, laid_face_up
from scorekeeper.loonacy.recognising import corrections, recognised, sure_of
from scorekeeper.loonacy.watcher import CardWatcher, Look
from scorekeeper.watching import Waiting
from vision.arrays import Points
from vision.cards.reading import SeenCard

_BESIDE, _OWN_PATCH = 0.4, 2.0  # card lengths: between a pair's edges, and two pairs' middles
_WHOLE = 1000  # A pair's evidence keeps its middle, in thousandths of the picture's width.


class GoFishWatcher(CardWatcher[GoFishSitting]):
    def took(self, sitting: GoFishSitting, look: Look) -> GoFishSitting:
        cards = [card for card in laid_face_up(look) if card_of(card) != UNSEEN]
        after = _without_faults_lifted(sitting, cards)
        counted = _counted(after, cards)
        fresh = [card for card in cards if card not in counted]
        for together in chain.from_iterable(map(_pairs, grouped(fresh, _are_beside))):
            after = _with_laid(after, together, look)
            counted.update(zip(together, after.log.state.laid[-1].cards, strict=True))
        after = after.with_lying(counted.values())
        if after.log is sitting.log and look.is_photo and len(cards) > len(counted):
            raise Waiting("A card has no partner: lay each pair side by side.")
        return after


def _are_beside(one: SeenCard, other: SeenCard) -> bool:
    return gap(one, other) < _BESIDE


def _counted(sitting: GoFishSitting, cards: Sequence[SeenCard]) -> dict[SeenCard, Card]:
    """A good pair stays counted when it is covered, pushed aside or put away."""
    laid = faces(chain.from_iterable(lay.cards for lay in sitting.log.state.laid))
    corrected = corrections(sitting)
    lying = faces(corrected.get(face(card), card) for card in sitting.notes.lying)
    return recognised(cards, (laid | lying).elements(), corrected)


def _without_faults_lifted(sitting: GoFishSitting, cards: Sequence[SeenCard]) -> GoFishSitting:
    """Once cards at fault are parted, any that is left lying there is free to make a pair."""
    corrected = corrections(sitting)
    for lay in sitting.log.state.faults:
        lying = faces(corrected.get(face(card), card) for card in sitting.notes.lying)
        still = list(recognised(cards, lay.cards, corrected))
        is_whole = len(still) == len(lay.cards) and len(grouped(still, _are_beside)) == 1
        if not is_whole and faces(lay.cards) <= lying:
            sitting = sitting.having_seen("taking back", [TakeBack(lay.cards)], Evidence())
            sitting = sitting.with_lying((lying - faces(lay.cards)).elements())
    return sitting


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


def _with_laid(sitting: GoFishSitting, cards: Sequence[SeenCard], look: Look) -> GoFishSitting:
    read = tuple(map(card_of, cards))
    if Lay(read).foul:
        read = tuple(map(sure_of, cards))
    zoom = _WHOLE / look.picture.shape[1]
    middle = np.mean([card.centre for card in cards], axis=0) * zoom
    # From one photo to the next the camera moves, so a place says nothing.
    seat = None if look.is_photo else _owner(sitting, middle, _OWN_PATCH * cards[0].length * zoom)
    evidence = photographed(look.picture, cards, () if look.is_photo else [middle])
    return sitting.having_seen("the pair", [Lay(read, seat)], evidence)


def _owner(sitting: GoFishSitting, middle: Points, reach: float) -> Seat | None:
    """That of the nearest pair, if one is within reach. When asks are entered, they tell."""
    if sitting.log.state.last_ask:
        return None
    nearby = [
        (distance, lay.seat)
        for step, lay in sitting.lays
        for place in sitting.evidence(step).places
        if lay.seat is not None and (distance := float(np.linalg.norm(middle - place))) < reach
    ]
    return min(nearby)[1] if nearby else None
