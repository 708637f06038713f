"""What a look means in Mongoose: whose stack, or which centre pile, each new card is on."""

from collections.abc import Sequence

from referee.core.cards import ACE, UNKNOWN, is_read, rank
from referee.games.mongoose.rules import Play, to_play, was_moved
from referee.games.mongoose.state import State, fits
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.layouts.piles import Layout
from vision.cards.seen import Face

_AT_ONCE = 3  # More cards than this, away from every pile, are being dealt or sorted.


def cards_played(layout: Layout, state: State) -> list[Face]:
    if not any(state.piles) and len(layout.look.faces) > _AT_ONCE:
        return []  # The last game is still being cleared away.
    strays = [face for face in layout.arrivals if layout.pile_at(face) is None]
    backs = sum(not face.sure for face in strays) > 1  # The stacks have just been dealt.
    doubtful = [face for face in strays if not face.whole or (backs and not face.sure)]
    ignored = strays if len(strays) > _AT_ONCE else doubtful
    played = [face for face in layout.arrivals if face not in ignored]
    return played + _drawn_again(layout, state)


def next_play(layout: Layout, state: State, faces: Sequence[Face]) -> tuple[Face, int, Play] | None:
    """Of cards that landed at once, return the one that a lawful player would have laid first."""
    lowest: dict[int, tuple[Face, int, Play]] = {}
    for face in faces:
        if (pile := _pile_of(layout, state, face)) is not None:
            lowest.setdefault(pile, (face, pile, _play(layout, state, face, pile)))

    def lateness(pile: int) -> int:
        play = lowest[pile][2]
        seat = to_play(state, play.card).mover
        if play.face_up or was_moved(state, play.card) or play.card == state.top(seat) != UNKNOWN:
            return 0
        return 2 if pile == seat else 3 if fits(state, play.card, pile) is False else 1

    return lowest[min(lowest, key=lateness)] if lowest else None


def turned_over(layout: Layout, state: State) -> list[int]:
    """Return the seats with nothing to draw whose face-up stack has been gone for two looks."""
    showing = {*layout.lying, *(face.guess for face in layout.look.faces)}
    return [
        seat
        for seat in state.seats
        if state.piles[seat] and not state.face_down[seat] and layout.is_bare(seat)
        if showing.isdisjoint(state.piles[seat])
    ]


def _drawn_again(layout: Layout, state: State) -> list[Face]:
    """Return an old card that tops the mover's stack again, because the stack was turned over."""
    seat, top = state.mover, state.top(state.mover)
    if state.face_down[seat] or any(face.guess == top for face in layout.look.faces):
        return []
    card = layout.uncovered(seat)
    bottom_first = card in state.piles[seat][:1] or any(
        face.guess in state.piles[seat][:1] for face in layout.arrivals
    )
    return [face for face in layout.faces_on(seat) if face.guess == card and bottom_first][:1]


def _pile_of(layout: Layout, state: State, face: Face) -> int | None:
    card, pile = card_of(face), layout.pile_at(face)
    if pile is not None:
        return None if _is_unread_card_uncovered(layout, state, pile) else pile
    if is_read(card) and rank(card) == ACE and not state.piles[state.centre_pile(card)]:
        return state.centre_pile(card)
    seat = state.last.seat if state.last and was_moved(state, card) else to_play(state, card).mover
    known = any(face.guess in cards for cards in state.piles)
    starts_afresh = not state.face_down[seat] and (layout.is_bare(seat) or not layout.places[seat])
    if starts_afresh and state.piles[seat][:1] == (card,) != (state.top(seat),):
        return seat  # The stack was turned over, and its bottom card came first.
    put_right = state.last and state.last.wrong and was_moved(state, card)
    if not state.piles[seat] and (not known or put_right):
        return seat
    beside = layout.pile_near(face)
    return None if beside is None or face.guess in state.piles[beside] else beside


def _is_unread_card_uncovered(layout: Layout, state: State, pile: int) -> bool:
    return state.top(pile) == UNKNOWN and len(state.piles[pile]) < len(layout.piles[pile])


def _play(layout: Layout, state: State, face: Face, pile: int) -> Play:
    """Return the play. For an unread card, the mover's stack shows whether it came from there."""
    card, seat = card_of(face), state.mover
    stack = state.piles[seat]
    untouched = bool(stack) and stack == layout.piles[seat] and pile != seat
    if not untouched or is_read(card, stack[-1]):
        return Play(card, pile)
    emptied = len(stack) == 1 or layout.uncovered(seat) == stack[-2]
    return Play(card, pile, face_up=emptied and layout.top_has_left(seat))
