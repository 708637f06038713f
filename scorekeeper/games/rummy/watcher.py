"""Watching Rummy: which cards are the discards, and how the rest are grouped."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from referee.core.picture_cards import UNKNOWN, UNSEEN, Card, face, faces, is_read
from referee.games.rummy.melds import Meld, kind_of
from referee.games.rummy.rules import Action, Discard, TakeBack, cards_in
from referee.games.rummy.sight import follow
from referee.games.rummy.state import State
from scorekeeper.cards.taught.evidence import card_of, photographed
from scorekeeper.cards.taught.recognising import corrections, recognised, sure_of
from scorekeeper.cards.taught.watcher import CardsInView, CardWatcher
from scorekeeper.games.rummy.table import RummySession
from scorekeeper.layouts.groups import gap, grouped, laid_face_up, uppermost
from scorekeeper.session.watching import Unclear, Waiting
from vision.arrays import Points
from vision.cards.taught.reading import SeenCard

# In card lengths.
_IN_A_MELD = 0.28  # between edges
_BY_THE_DRAW_PILE = 0.8  # between edges
_SAME_SPOT = 0.6  # between middles


class RummyWatcher(CardWatcher[RummySession]):
    _discards_at: Points | None = None  # in the live picture

    def took(self, session: RummySession, look: CardsInView) -> RummySession:
        state, notes, cards = session.log.state, session.notes, laid_face_up(look)
        if not cards and state.melds:
            raise Unclear("The books and runs are out of view.")
        known = chain(*state.melds, state.missing, _held(state), state.discards[-1:])
        corrected = corrections(session)
        read = recognised(cards, (card for card in known if card != UNSEEN), corrected)
        # What shows of a card is too little to take it for one of those buried in the discards.
        whole = [card for card in cards if card not in read and is_read(sure_of(card))]
        read |= recognised(whole, filter(is_read, state.discards[:-1]), corrected)
        groups = grouped(cards, lambda one, other: gap(one, other) < _IN_A_MELD)
        pile = self._discards(state, groups, read, look)
        groups = [group for group in groups if group is not pile]
        melds = tuple(filter(None, (_meld(group, read) for group in groups)))
        top = _top(pile, read) if pile else None
        table = state.melds if _likeness(melds) == _likeness(notes.melds) else melds
        if top is None and len(state.discards) > 1 and (look.is_photo or table is state.melds):
            # They are more likely hidden than all taken, until a card is played from them.
            raise Waiting("No discards are in view beside the draw pile.")
        is_new_top = (top and face(top)) != (notes.top and face(notes.top))
        actions = follow(state, table, top if is_new_top else _last(state.discards))
        _check_nothing_is_missing(session, actions, table)
        if len(actions) == 1 and _completes_the_last_turn(state, table):
            actions = TakeBack(), *actions, Discard(state.discards[-1])
        evidence = photographed(look.picture, cards)
        after = session.having_seen("what the camera saw", actions, evidence)
        return replace(after, notes=replace(notes, melds=melds, top=top))

    def _discards(
        self,
        state: State,
        groups: list[list[SeenCard]],
        read: dict[SeenCard, Card],
        look: CardsInView,
    ) -> list[SeenCard] | None:
        """They are where they were, or else beside a card that is face down: the draw pile."""
        piles = [group for group in groups if _may_be_discards(state, group, read)]
        if self._discards_at is not None and not look.is_photo:
            for pile in piles:
                if any(_distance(card, self._discards_at) < _SAME_SPOT for card in pile):
                    return pile
        backs = [card for card in look.cards if not card.face_up]
        apart = [min((gap(c, back) for c in pile for back in backs), default=9.0) for pile in piles]
        shows_top = [any(read.get(c) in state.discards[-1:] for c in pile) for pile in piles]
        if any(shows_top) and (not backs or min(apart) >= _BY_THE_DRAW_PILE):
            found = piles[shows_top.index(True)]
        elif piles and min(apart) < _BY_THE_DRAW_PILE:
            found = piles[apart.index(min(apart))]
        elif backs or (self._discards_at is not None and not look.is_photo):
            return None
        else:
            raise Unclear("Keep the draw pile in view, with the discards right beside it.")
        if not look.is_photo:
            self._discards_at = uppermost(found).centre
        return found


def _distance(card: SeenCard, point: Points) -> float:
    return float(np.linalg.norm(card.centre - point)) / card.length


def _held(state: State) -> tuple[Card, ...]:
    """Cards that the mover is known to have picked up."""
    lifted = cards_in(state.turn.found) - cards_in(state.melds)
    return *lifted.elements(), *state.turn.from_discards


def _may_be_discards(state: State, group: list[SeenCard], read: dict[SeenCard, Card]) -> bool:
    """Discards are one card, or overlap: of those that show, only the top one can be new."""
    on_table = cards_in(state.melds)
    if any(card in read and face(read[card]) in on_table for card in group):
        return False
    return sum(card.on_top and card not in read for card in group) <= 1 and not (
        all(card.on_top for card in group) and kind_of([card_of(card) for card in group])
    )


def _top(pile: list[SeenCard], read: dict[SeenCard, Card]) -> Card:
    new = [card for card in pile if card.on_top and card not in read]
    top = new[0] if new else uppermost(pile)
    return read.get(top, card_of(top))


def _meld(group: list[SeenCard], read: dict[SeenCard, Card]) -> Meld:
    """The camera's best guesses count only if they make a meld, so that no foul rests on one."""
    if all(card_of(card) == UNSEEN and card not in read for card in group):
        return ()
    guessed = tuple(_fuller(read.get(card, UNSEEN), card_of(card)) for card in group)
    if kind_of(guessed):
        return guessed
    return tuple(_fuller(read.get(card, UNSEEN), sure_of(card)) for card in group)


def _fuller(known: Card, seen: Card) -> Card:
    return seen if seen.count(UNKNOWN) < known.count(UNKNOWN) else known


def _likeness(melds: Sequence[Meld]) -> list[list[Card]]:
    return sorted(sorted(faces(meld).elements()) for meld in melds)


def _last(cards: Sequence[Card]) -> Card | None:
    return cards[-1] if cards else None


def _completes_the_last_turn(state: State, table: Sequence[Meld]) -> bool:
    """A card that mends a meld at fault was missed by the camera, or laid late by its owner."""
    if state.fouled is None or state.valid or state.turn.drawn or not state.discards:
        return False
    grown = cards_in(table) > cards_in(state.melds) and len(table) <= len(state.melds)
    return grown and all(map(kind_of, table))


def _check_nothing_is_missing(
    session: RummySession, actions: Sequence[Action], table: Sequence[Meld]
) -> None:
    """A card that the camera has lost sight of looks just like one that was stolen."""
    was, now = cards_in(session.log.state.turn.found), cards_in(table)
    if any(isinstance(one, Discard) for one in actions) and was - now and is_read(*was, *now):
        name = session.table.cards.name(next(iter(was - now)))
        raise Unclear(f"{name} is missing from the table: put it in view, or tap in the discard.")
