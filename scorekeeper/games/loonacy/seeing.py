"""What it means that a card is now seen on top of a pile."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, permutations

from referee.core.common import with_item
from referee.core.picture_cards import UNSEEN, Card, face, is_read, may_match, shared
from referee.games.loonacy.rules import LOONACY, Action, Land, TakeBack, follow
from scorekeeper.games.loonacy.table import LoonacySession
from scorekeeper.session.evidence import Evidence
from vision.cards.seen import Face

_DEEPEST = 4  # cards that may be taken back at once


def lying(session: LoonacySession) -> tuple[Card, ...]:
    """Each pile's top card as the camera last read it."""
    piles = len(session.log.state.piles)
    return (*session.notes.lying, *[UNSEEN] * piles)[:piles]


def after_seeing(
    session: LoonacySession,
    pile: int,
    evidence: Evidence[Card],
    raced: bool = False,
    gap: bool = False,
    filmed: Face | None = None,
) -> LoonacySession:
    """Log the evidence's first card. After a `gap`, others may have come and gone unseen.

    `filmed` is the card as a live picture showed it.
    """
    seen, state = evidence.sightings[0], session.log.state
    noted = session.table.with_lying(with_item(lying(session), pile, seen.card))
    card, cards = _as_logged(session, pile, seen.card), state.piles[pile]
    actions: Sequence[Action] = (Land(pile, card, raced),)
    if is_read(card) or card != seen.card:
        actions = follow(state, pile, card, raced)
        if actions and len(cards) > 1 and face(cards[-2].card) == face(card):
            actions = (TakeBack(pile),)
    if not actions or isinstance(actions[0], TakeBack):
        return noted.having_seen("taking a card back", actions, Evidence())
    is_doubtful = gap or seen.doubts or (cards and _top_is_doubtful(session, pile))
    land = Land(pile, card, raced, excused=is_foul(session, pile, card) and bool(is_doubtful))
    if filmed is None or not cards:
        return noted.having_seen("the card", [land], evidence)
    land = replace(land, seat=session.table.sides.seat_at(filmed.side))
    return noted.table.having_filmed("the card", [land], evidence, filmed.side)


def is_foul(session: LoonacySession, pile: int, card: Card) -> bool:
    return bool(LOONACY.apply(session.log.state, Land(pile, card)).fouls)


def was_meant_for_the_card_beneath(session: LoonacySession, pile: int, card: Card) -> bool:
    cards = session.log.state.piles[pile]
    return len(cards) > 1 and may_match(card, cards[-2].card) and face(card) != face(cards[-2].card)


def known_piles(session: LoonacySession, cards: Sequence[Card], piles: set[int]) -> dict[int, int]:
    """For each of these piles that shows a card which it is known by, that card's place."""
    found: dict[int, int] = {}
    for pile in sorted(piles):
        known = [lying(session)[pile], *(one.card for one in session.log.state.piles[pile][-2:])]
        for wanted in known[:1] + known[:0:-1]:
            places = (
                place
                for place, card in enumerate(cards)
                if face(card) == face(wanted) and place not in found.values()
            )
            if (place := next(places, None)) is not None:
                found[pile] = place
                break
    return found


def likeliest_piles(
    session: LoonacySession, cards: Sequence[Card], piles: set[int]
) -> tuple[int, ...]:
    """One of these piles for each new card: the order that makes the most of them match."""
    tops = session.log.state.tops

    def fit(pile: int, card: Card) -> int:
        top = tops[pile]
        return 1 if top is None else 2 if shared(card, top) else 0

    return max(permutations(sorted(piles), len(cards)), key=lambda o: sum(map(fit, o, cards)))


def _as_logged(session: LoonacySession, pile: int, read: Card) -> Card:
    """A card that shows again is what the players corrected it to."""
    for step, land in islice(session.table.lands(pile), _DEEPEST):
        if is_read(read) and any(
            face(one.card) == face(read) for one in session.table.evidence(step).sightings[:1]
        ):
            return land.card
    return read


def _top_is_doubtful(session: LoonacySession, pile: int) -> bool:
    good = [landed for landed in session.log.state.piles[pile] if not landed.foul]
    step = session.table.landing_of(pile, good[-1].card)
    return step is not None and bool(session.table.cards.doubts(step))
