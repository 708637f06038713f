"""Putting a game of Mongoose back in line with the table."""

from collections.abc import Mapping
from dataclasses import replace

from referee.core.cards import RANKS, UNKNOWN, Card, is_read, rank, suit
from referee.core.common import plus, with_item
from referee.core.game import Impossible, Seat
from referee.games.mongoose.state import State


def set_table(
    state: State, mover: Seat, tops: Mapping[int, Card], face_down: tuple[int, ...]
) -> State:
    """Apply `SetTable`. New top cards come from the old mover, unless the stacks are counted."""
    for pile, top in tops.items():
        if pile not in range(len(state.piles)):
            raise Impossible("There is no such pile.")
        state = _topped(state, pile, top)
    if face_down:
        state = _counted(state, face_down)
    out = tuple(seat for seat in state.seats if not state.held(seat))
    return State(state.settings, state.face_down, state.piles, mover, winners=out or None)


def _topped(state: State, pile: int, top: Card) -> State:
    cards = state.piles[pile]
    if top == state.top(pile):
        return state
    if is_read(top) and pile not in state.seats and pile == state.centre_pile(top):
        below = (RANKS[one - 1] + suit(top) for one in state.settings.ranks if one < rank(top))
        wanted = (*below, top)
    elif is_read(top) and top in cards:
        wanted = cards[: cards.index(top) + 1]
    else:
        wanted = (*cards[:-1], top) if cards[-1:] == (UNKNOWN,) else (*cards, top)
    kept = [card for card in cards if card in wanted]
    spare = plus(state.face_down, state.mover, len(cards) - len(kept))
    state = replace(state, face_down=spare, piles=with_item(state.piles, pile, tuple(kept)))
    for card in wanted:
        if card in kept:
            kept.remove(card)
        else:
            state = _without(state, card)
    spare = plus(state.face_down, state.mover, len(kept))
    return replace(state, face_down=spare, piles=with_item(state.piles, pile, wanted))


def _without(state: State, card: Card) -> State:
    for seat in state.seats:
        if is_read(card) and card in (stack := state.piles[seat]):
            at = stack.index(card)
            return replace(state, piles=with_item(state.piles, seat, stack[:at] + stack[at + 1 :]))
    for seat in (state.mover, *state.seats):
        if state.face_down[seat]:
            return replace(state, face_down=plus(state.face_down, seat, -1))
    raise Impossible("No face-down card is left for that one to have been.")


def _counted(state: State, face_down: tuple[int, ...]) -> State:
    """Set the face-down counts. Any difference is unread cards under a face-up stack."""
    if len(face_down) != len(state.seats) or min(face_down) < 0:
        raise Impossible("Count every player's face-down cards.")
    spare, piles = sum(state.face_down) - sum(face_down), state.piles
    for seat in state.seats:
        more = face_down[seat] - state.face_down[seat]
        if spare > 0 > more and piles[seat]:
            moved = min(spare, -more)
            piles, spare = with_item(piles, seat, (UNKNOWN,) * moved + piles[seat]), spare - moved
        elif spare < 0 < more:
            moved = min(-spare, more, len(piles[seat]))
            piles, spare = with_item(piles, seat, piles[seat][moved:]), spare + moved
    if spare:
        wrong = f"{abs(spare)} too {'few' if spare > 0 else 'many'}"
        raise Impossible(f"That is {wrong} for one deck. Count again?")
    return replace(state, face_down=face_down, piles=piles)
