"""What a look means for a game with one pile in the middle."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.core.cards import UNKNOWN, Card
from scorekeeper.cards.indexed.evidence import ON_IT, is_near, is_scrap, reach_of
from scorekeeper.cards.indexed.pieces import AnyHouseSession
from vision.cards.seen import Face, Look

NEAR_THE_TOP = 4  # cards that a shifted pile may bring back into view
_AT_ONCE = 2  # More cards than this, far from any pile, are somebody's hand.


@dataclass(frozen=True)
class PileChange:
    landed: tuple[Face, ...] = ()  # the lowest first
    peeping: tuple[Face, ...] = ()  # new to the camera, but likelier old cards showing from under
    showing: tuple[Face, ...] = ()  # all of the pile's that show, the new ones too
    lifted: bool = False  # its top card has been taken back, and what was beneath shows
    swept: bool = False  # none of its old cards is left; any that landed begin a new pile


def pile_change(look: Look, session: AnyHouseSession) -> PileChange:
    """Return how the one pile has changed.

    The pile is all the cards that the game knows. Those that land elsewhere are ignored.
    """
    pile = session.table.cards.known
    before = _of_the_pile([*(f for f in look.faces if f not in look.landed), *look.gone], session)
    old, gone = [f for f in before if f in look.faces], [f for f in before if f in look.gone]
    # The camera may have moved between photos, so where a card lay then says nothing.
    filmed = look.time is not None
    arrived = _arrivals(look, old + gone if filmed else old, bool(pile))
    showing = (*old, *arrived)
    if _is_uncovered(pile, showing, arrived, gone):
        return PileChange(showing=showing, lifted=True)
    # One card may hide a neat pile altogether, so only bare table proves that it has gone.
    covered = any(is_near(face, gone) or not filmed for face in arrived)
    swept = bool(gone) and not old and not covered
    if swept and len(pile) == 1 and not arrived:
        return PileChange(lifted=True, swept=True)
    has_twins = session.table.cards.has_twins
    beneath = pile[-NEAR_THE_TOP:] if has_twins else pile
    peeping = tuple(f for f in arrived if is_scrap(f, look) or (not f.whole and f.guess in beneath))
    # A top card that was nudged, or lifted and put down again, has not been played twice.
    moved = [top for top in pile[-1:] if [face.guess for face in showing].count(top) == 1]
    moved += [face.guess for face in look.gone if face.sure and not (has_twins and pile)]
    moved += _tapped_ahead(session)
    landed = tuple(face for face in arrived if face not in peeping and face.guess not in moved)
    if not session.log.steps:  # Any beneath it lay there before the game began.
        landed = landed[-1:]
    first = _unread_under(landed[0], look) if landed and not pile else []
    return PileChange((*first, *landed), peeping, (*first, *showing), swept=swept)


def _tapped_ahead(session: AnyHouseSession) -> list[Card]:
    """Return the cards of the last move, if it was tapped in before the camera had seen them."""
    moves = (step.move for step in session.log.steps[-1:] if step.move.evidence is None)
    cards = (card for move in moves for card in session.table.cards_shown(move.action))
    return [
        card
        for card in cards
        if card in session.table.cards.known and card not in session.notes.lying
    ]


def _of_the_pile(faces: Sequence[Face], session: AnyHouseSession) -> list[Face]:
    """Return the faces that belong to the pile.

    The camera keeps its own name for a top card that is unread, or has been corrected.
    """
    pile, names = session.table.cards.known, set(session.table.cards.known)
    for step in session.log.steps[-NEAR_THE_TOP:]:
        if pile and session.table.cards_shown(step.move.action)[-1:] == pile[-1:]:
            names |= {one.card for one in session.table.evidence(step).sightings[-1:]}
    sure = [face for face in faces if face.sure and face.guess in names]
    # A coaster across the table has a guess too, and would keep the pile from ever being taken.
    named = [f for f in faces if f.guess in names and (not sure or is_near(f, sure))]
    return [
        face
        for face in faces
        if face in named
        or (not face.sure and (is_near(face, named, ON_IT) if named else UNKNOWN in pile))
    ]


def _arrivals(look: Look, anchors: Sequence[Face], begun: bool) -> list[Face]:
    """Return the new faces that lie on the pile, or that begin it."""
    if not anchors:
        firsts = look.landed if len(look.landed) <= _AT_ONCE else _heaped(look.landed)
        # An unsure face by itself may be a back, unless it is all that a photo of the pile shows.
        alone = begun and look.time is None and len(look.faces) == 1
        anchors = [face for face in firsts if face.sure or alone][:1]
        if len(look.landed) > _AT_ONCE:
            return anchors
    found: list[Face] = []
    for face in look.landed:
        if is_near(face, [*anchors, *found], reach_of(face)):
            found.append(face)
    return found


def _heaped(faces: Sequence[Face]) -> list[Face]:
    """Return the top card alone, of a pile that was there before the camera looked."""
    tops = [face for face in faces if face.whole]
    covers_some = len(tops) == 1 and is_near(tops[0], [f for f in faces if not f.whole])
    return tops if covers_some else []


def _unread_under(first: Face, look: Look) -> list[Face]:
    """Return an unsure face under the first card: it was the pile's own first, and no back."""
    lain = [*(face for face in look.faces if face not in look.landed), *look.gone]
    under = (f for f in lain if not f.sure and (f in look.gone or not f.whole))
    return [face for face in under if look.time is not None and is_near(first, [face], ON_IT)][:1]


def _is_uncovered(
    pile: Sequence[Card], showing: Sequence[Face], landed: Sequence[Face], gone: Sequence[Face]
) -> bool:
    if len(pile) < 2:
        return False
    tops = {face.guess for face in showing if face.whole}
    top_left = any(face.guess == pile[-1] or not face.sure for face in gone)
    stays = pile[-1] in tops and pile[-1] != pile[-2]
    return top_left and not stays and pile[-2] in tops and all(f.guess in pile[:-1] for f in landed)
