"""Where the cards go in Rummy with playing cards. `rules.py` says which moves are fouls."""

from collections.abc import Iterable
from dataclasses import replace

from referee.core.cards import UNKNOWN, Card, card_words, is_read
from referee.core.common import plus, with_item
from referee.core.game import Impossible, Seat
from referee.games.house_rummy.actions import SetTable
from referee.games.house_rummy.state import Group, State


def from_stock(state: State) -> State:
    if not state.stock:  # all discards but the top are shuffled into a new one
        stock = max(0, len(state.discards) - 1)
        state = replace(state, stock=stock, discards=state.discards[-1:], maybe_taken=())
    drawn = min(1, state.stock)
    hands = plus(state.hands, state.mover, drawn)
    return replace(state, hands=hands, stock=state.stock - drawn, drawn="stock")


def from_discards(state: State, uncovered: Card | None = None) -> State:
    if not state.discards:
        raise Impossible("There is no discard to take.")
    hands = plus(state.hands, state.mover, 1)
    state = replace(state, hands=hands, discards=state.discards[:-1], drawn="discards")
    while uncovered in state.discards[:-1] and state.top in state.maybe_taken:
        state = _was_taken(state, state.discards[-1])
    return state


def from_hand(state: State, cards: Iterable[Card]) -> State:
    """Take cards from the mover's hand, after any draw that implies. The caller places them."""
    cards, top = tuple(cards), state.top
    if not state.drawn and top and is_read(top) and top in cards:
        state = from_discards(state)
    elif not state.drawn:
        state = from_stock(state)
        maybe_taken = (*state.maybe_taken, top) if top else state.maybe_taken
        state = replace(state, drawn="assumed", maybe_taken=maybe_taken)
    for card in cards:
        if is_read(card) and card in state.maybe_taken:
            state = _was_taken(state, card)
    # More cards than the hand was thought to hold were drawn unseen.
    extra = max(0, len(cards) - state.hands[state.mover])
    if extra > state.stock:
        raise Impossible(f"{state.players[state.mover]} has not that many cards.")
    hands = plus(state.hands, state.mover, extra - len(cards))
    return replace(state, hands=hands, stock=state.stock - extra, opening=False)


def onto_table(state: State, cards: tuple[Card, ...], index: int | None, seat: Seat) -> State:
    if not cards:
        raise Impossible("Which cards?")
    if index is None:
        return replace(state, groups=(*state.groups, Group(cards, seat)))
    if index not in range(len(state.groups)):
        raise Impossible("There is no such meld.")
    group = Group(state.groups[index].cards + cards, seat)
    return replace(state, groups=with_item(state.groups, index, group))


def group_of(state: State, card: Card) -> int:
    """Return the newest group with this card: one that is there twice is likelier wrong there."""
    for index in reversed(range(len(state.groups))):
        if card in state.groups[index].cards:
            return index
    raise Impossible(f"{card_words(card).capitalize()} is not in a meld on the table.")


def off_table(state: State, card: Card, seat: Seat) -> State:
    """Take a card out of its group. An emptied group keeps its place until `tidied`."""
    index = group_of(state, card)
    group = Group(_less(state.groups[index].cards, card), seat)
    return replace(state, groups=with_item(state.groups, index, group))


def tidied(state: State) -> State:
    return replace(state, groups=tuple(group for group in state.groups if group.cards))


def turn_of(state: State, seat: Seat) -> State:
    groups = tuple(replace(group, fresh=False) for group in state.groups)
    return replace(state, groups=groups, mover=seat, drawn=None, laid=0)


def handed_back(state: State, seat: Seat) -> State:
    """Credit `seat` with this turn's melds: they were its closing hand, and not the mover's."""
    undrawn = int(state.drawn == "assumed")
    hands = plus(state.hands, state.mover, state.laid - undrawn)
    extra = max(0, state.laid - hands[seat])
    if extra > state.stock + undrawn or hands[state.mover] < 0:
        raise Impossible(f"{state.players[seat]} had not that many cards.")
    hands, stock = plus(hands, seat, extra - state.laid), state.stock + undrawn - extra
    groups = tuple(replace(group, seat=seat) if group.fresh else group for group in state.groups)
    drawn = None if undrawn else state.drawn
    return replace(state, hands=hands, stock=stock, groups=groups, drawn=drawn, laid=0)


def set_table(state: State, table: SetTable) -> State:
    if len(table.cards) > 1:
        raise Impossible("Give only the top discard.")
    discards, hands = state.discards, table.hands
    if not hands:  # whoever was in mid-turn has since discarded
        hands = plus(state.hands, state.mover, -bool(state.drawn and state.hands[state.mover]))
    if len(hands) != len(state.hands) or min(hands) < 0:
        raise Impossible("Count the cards in every hand.")
    for top in table.cards:
        if is_read(top) and top in discards:
            discards = discards[: discards.index(top) + 1]
        else:
            discards = (*discards[:-1], top) if state.top == UNKNOWN else (*discards, top)
    free = state.stock + sum(state.hands) + len(state.discards) - len(discards)
    if sum(hands) > free + max(0, len(discards) - 1):
        raise Impossible("That is more cards than one deck has. Count again?")
    reshuffled = max(0, sum(hands) - free)
    discards, stock = discards[reshuffled:], free + reshuffled - sum(hands)
    # With cards missed, any covered discard may be in a hand by now.
    state = replace(state, hands=hands, stock=stock, discards=discards, maybe_taken=discards[:-1])
    return replace(turn_of(state, table.mover), opening=False, winners=None)


def _was_taken(state: State, card: Card) -> State:
    """Correct an assumed draw: it took this discard, and no card from the draw pile."""
    state = replace(state, maybe_taken=_less(state.maybe_taken, card))
    if card not in state.discards:
        return state
    return replace(state, discards=_less(state.discards, card), stock=state.stock + 1)


def _less(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
