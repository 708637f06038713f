"""What it means that a card is now seen on top of a pile."""

from collections.abc import Sequence
from itertools import islice, permutations

from referee.common import with_item
from referee.loonacy.cards import UNSEEN, Card, face, is_read, may_match, shared
from referee.loonacy.classic import LOONACY, Action, Land, TakeBack, follow
from scorekeeper.evidence import Evidence
from scorekeeper.loonacy.classic.sitting import LoonacySitting

_DEEPEST = 4  # cards that may be taken back at once


def lying(sitting: LoonacySitting) -> tuple[Card, ...]:
    """Each pile's top card as the camera last read it."""
    piles = len(sitting.log.state.piles)
    return (*sitting.notes.lying, *[UNSEEN] * piles)[:piles]


def after_seeing(
    sitting: LoonacySitting,
    pile: int,
    evidence: Evidence[Card],
    raced: bool = False,
    gap: bool = False,
) -> LoonacySitting:
    """The card is the evidence's first. After a `gap`, others may have come and gone unseen."""
    seen, state = evidence.sightings[0], sitting.log.state
    noted = sitting.with_lying(with_item(lying(sitting), pile, seen.card))
    card, cards = _as_logged(sitting, pile, seen.card), state.piles[pile]
    actions: Sequence[Action] = (Land(pile, card, raced),)
    if is_read(card) or card != seen.card:
        actions = follow(state, pile, card, raced)
        if actions and len(cards) > 1 and face(cards[-2].card) == face(card):
            actions = (TakeBack(pile),)
    if not actions or isinstance(actions[0], TakeBack):
        return noted.having_seen("taking a card back", actions, Evidence())
    if is_foul(sitting, pile, card) and (gap or seen.doubts or _top_is_doubtful(sitting, pile)):
        actions = (Land(pile, card, raced, excused=True),)
    return noted.having_seen("the card", actions, evidence)


def is_foul(sitting: LoonacySitting, pile: int, card: Card) -> bool:
    return bool(LOONACY.apply(sitting.log.state, Land(pile, card)).fouls)


def was_meant_for_the_card_beneath(sitting: LoonacySitting, pile: int, card: Card) -> bool:
    cards = sitting.log.state.piles[pile]
    return len(cards) > 1 and may_match(card, cards[-2].card) and face(card) != face(cards[-2].card)


def known_piles(sitting: LoonacySitting, cards: Sequence[Card], piles: set[int]) -> dict[int, int]:
    """For each of these piles that shows a card which it is known by, that card's place."""
    found: dict[int, int] = {}
    for pile in sorted(piles):
        known = [lying(sitting)[pile], *(one.card for one in sitting.log.state.piles[pile][-2:])]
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
    sitting: LoonacySitting, cards: Sequence[Card], piles: set[int]
) -> tuple[int, ...]:
    """One of these piles for each new card: the order that makes the most of them match."""
    tops = sitting.log.state.tops

    def fit(pile: int, card: Card) -> int:
        top = tops[pile]
        return 1 if top is None else 2 if shared(card, top) else 0

    return max(permutations(sorted(piles), len(cards)), key=lambda o: sum(map(fit, o, cards)))


def _as_logged(sitting: LoonacySitting, pile: int, read: Card) -> Card:
    """A card that shows again is what the players corrected it to."""
    for step, land in islice(sitting.lands(pile), _DEEPEST):
        if is_read(read) and any(
            face(one.card) == face(read) for one in sitting.evidence(step).sightings[:1]
        ):
            return land.card
    return read


def _top_is_doubtful(sitting: LoonacySitting, pile: int) -> bool:
    good = [landed for landed in sitting.log.state.piles[pile] if not landed.foul]
    step = sitting.laying(pile, good[-1].card)
    return step is not None and bool(sitting.doubts(step))
