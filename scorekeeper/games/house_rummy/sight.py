"""What a look means in Rummy with playing cards. The discards are its one pile."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.core.cards import UNKNOWN, Card
from referee.core.melds import Meld, judge_meld
from referee.games.house_rummy.actions import Action, Discard, Draw, Lay, PickUp, Regroup, TurnUp
from referee.games.house_rummy.state import State, judge_group
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.layouts.melds import clusters
from scorekeeper.layouts.piles import Layout
from vision.cards.seen import Face

DISCARDS = 0

_A_HAND = 6  # So many cards that make no melds are somebody's hand, and are not shown.


@dataclass(frozen=True)
class RummySight:
    layout: Layout
    before: State
    held_back: Sequence[Card]  # cards that were taken for a hand, and may yet be laid

    @cached_property
    def pile(self) -> list[Face]:
        """All that shows of the discards, wherever they have got to."""
        layout, state = self.layout, self.before
        there = [face for face in layout.faces_on(DISCARDS) if not self._is_melded(face)]
        lots = _sure_clusters(face for face in layout.look.faces if face not in there)
        for lot in lots:
            old = [face for face in lot if face.guess in state.discards]
            beside = len(lot) == 1 and layout.pile_near(lot[0]) is not None
            slid = old == lot and (len(lot) > 1 or not there)
            spread = old == lot and not self._has_moved(lot[0])
            if (beside and not self._is_melded(lot[0])) or slid or spread:
                there += lot
        if there or (layout.places[DISCARDS] and layout.look.time is not None):
            return there
        # With nothing to go by, the discards are the one card that lies alone.
        lots = clusters(face for face in layout.look.faces if face.sure or not face.whole)
        lone = [lot[0] for lot in lots if len(lot) == 1 and lot[0].guess not in state.on_table]
        lone = [face for face in lone if face.sure]
        return lone if len(lone) == 1 else []

    @cached_property
    def lots(self) -> list[list[Face]]:
        return _sure_clusters(face for face in self.layout.look.faces if face not in self.pile)

    @cached_property
    def hands(self) -> list[list[Face]]:
        return [
            lot
            for lot in self.lots
            if len(lot) >= _A_HAND and not any(face.guess in self.before.on_table for face in lot)
            if not judge_group(tuple(map(card_of, lot)), self.before).good
        ]

    @cached_property
    def discarded(self) -> list[Face]:
        """The cards that have just been discarded, the lowest first."""
        state, layout = self.before, self.layout
        top_shows = any(face.guess == state.top for face in self.pile)
        return [
            face
            for face in layout.look.landed
            if face in self.pile and face.guess != state.top
            if face in layout.arrivals or (face.sure and face.guess in state.maybe_taken)
            if face.guess not in state.discards or top_shows or not self._lies_next(face.guess)
            if face.guess not in state.discards or face.guess in state.maybe_taken
        ]

    def drawing(self) -> Iterator[Action]:
        state, layout = self.before, self.layout
        if self.discarded or state.opening or not state.top or state.drawn == "assumed":
            return
        stays = any(face.guess == state.top or (face.whole and not face.sure) for face in self.pile)
        showed = state.top in layout.lying or (state.top == UNKNOWN and layout.look.gone)
        if stays or not showed:
            return
        uncovered = layout.uncovered(DISCARDS)
        if uncovered and self._lies_next(uncovered):
            yield Draw(discard=True, uncovered=uncovered)
        elif not self.pile and set(state.discards[:-1]) <= set(state.maybe_taken):
            yield Draw(discard=True)

    def picking_up(self) -> Iterator[Action]:
        """Yield pick-ups from bad melds only: a good one out of sight is likelier hidden."""
        state, showing = self.before, {face.guess for lot in self.lots for face in lot}
        if any(self._new_in(lot, state) for lot in self.lots):
            return  # A new card may have covered it.
        for group in state.groups:
            gone = tuple(c for c in group.cards if c in self.layout.lying and c not in showing)
            if judge_group(group.cards, state).good:
                continue
            if set(group.cards).isdisjoint(showing) and gone:
                yield PickUp(group.cards)
            elif gone:
                yield PickUp(gone)

    def melding(self, lot: Sequence[Face], state: State) -> Iterator[Action]:
        """Yield the moves that made one cluster. `state` has those of the clusters before it."""
        own = [index for index in range(len(state.groups)) if self._home_of(index, state) is lot]
        new, moved = self._new_in(lot, state), self._moved_to(lot, state, own)
        if not new and not moved and len(own) < 2:
            return
        target, merged = _joining(state, own, moved + tuple(map(card_of, new)))
        moved += merged
        if moved:
            yield Regroup(moved, target)
        if new:
            joins = len(state.groups) if moved and target is None else target
            yield Lay(tuple(map(card_of, new)), joins)

    def discarding(self, face: Face, state: State) -> Action:
        return TurnUp(card_of(face)) if state.opening else Discard(card_of(face))

    def _is_melded(self, face: Face) -> bool:
        return face.guess in self.before.on_table and not self._has_moved(face)

    def _has_moved(self, face: Face) -> bool:
        return face in self.layout.look.landed

    def _lies_next(self, card: Card) -> bool:
        """Return whether taking the top discard could have brought this one to light."""
        discards = self.before.discards
        return set(discards[discards.index(card) + 1 : -1]) <= set(self.before.maybe_taken)

    def _home_of(self, index: int, state: State) -> list[Face] | None:
        """Return the cluster with the most of a group's cards."""
        cards = state.groups[index].cards

        def share(lot: Sequence[Face]) -> float:
            unread = sum(
                face.guess not in state.on_table and not self._has_moved(face) for face in lot
            )
            return sum(face.guess in cards for face in lot) + min(unread, cards.count(UNKNOWN)) / 2

        return max((lot for lot in self.lots if share(lot)), key=share, default=None)

    def _moved_to(self, lot: Sequence[Face], state: State, own: Sequence[int]) -> tuple[Card, ...]:
        """Return cards moved here from a group all in view: a missed card could fake a split."""
        showing = Counter(face.guess for face in self.layout.look.faces)
        return tuple(
            face.guess
            for index, group in enumerate(state.groups)
            if index not in own and all(showing[card] == 1 for card in group.cards)
            if self.layout.look.time is None or any(map(self._has_moved, lot))
            for face in lot
            if face.sure and face.guess in group.cards
        )

    def _new_in(self, lot: Sequence[Face], state: State) -> list[Face]:
        clearing_up = (
            state.opening
            and not judge_meld([*map(card_of, lot)], state.wild, state.settings.ranks).good
        )
        if clearing_up or lot in self.hands:
            return []
        showing = Counter(face.guess for face in self.layout.look.faces)
        old = set(self.layout.lying) - set(self.held_back) - set(self.before.discards)

        def is_new(face: Face) -> bool:
            if showing[face.guess] > 1 and face.sure:  # One of them is misread: the table is asked.
                return self._has_moved(face) and state.on_table.count(face.guess) < 2
            return face.guess not in old and face.guess not in state.on_table

        new = list(filter(is_new, lot))
        groups = [g.cards for g in state.groups if any(face.guess in g.cards for face in lot)]
        # An old card that is now half covered may be guessed at afresh, and an unread one named.
        room = len(lot) - sum(map(len, groups))
        doubtful = any(UNKNOWN in cards for cards in groups)
        return new if room >= len(new) else [face for face in new if face.sure and not doubtful]


def _sure_clusters(faces: Iterable[Face]) -> list[list[Face]]:
    """Return the clusters with a sure face. Any other may be backs, such as the draw pile's."""
    return [lot for lot in clusters(faces) if any(face.sure for face in lot)]


def _joining(state: State, own: Sequence[int], added: Meld) -> tuple[int | None, Meld]:
    """Return which of a cluster's groups these cards join, and other groups' cards that do too."""

    def cards(*groups: int) -> Meld:
        return tuple(card for index in groups for card in state.groups[index].cards)

    bad = [index for index in own if not judge_group(cards(index), state).good]
    for index in (*bad, *own) if added else ():
        if judge_meld(cards(index) + added, state.wild, state.settings.ranks).good:
            return index, ()
    if not own or (not bad and (not added or judge_group(added, state).good)):
        return None, ()
    if judge_group(cards(*own) + added, state).good:
        return own[0], cards(*own[1:])  # The lowest keeps its place as the others go.
    return (None if judge_group(added, state).good else (*bad, *own)[0]), ()
