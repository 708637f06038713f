"""From a look at a Rummy table to the actions that led there."""

from collections.abc import Sequence

from referee.core.picture_cards import UNSEEN, Card, face
from referee.games.rummy.rules import Action, Arrange, Discard, Draw, TakeBack, TurnUp, cards_in
from referee.games.rummy.state import State


def follow(state: State, melds: Sequence[Sequence[Card]], top: Card | None) -> tuple[Action, ...]:
    """What happened within one turn, if the melds now lie so and `top` tops the discards.

    `top` is None when there are no discards.
    """
    table = tuple(tuple(meld) for meld in melds if meld)
    moved = sorted(map(_sorted, table)) != sorted(map(_sorted, state.melds))
    arranged: tuple[Action, ...] = (Arrange(table),) if moved else ()
    if state.discards == (UNSEEN,):
        return (TurnUp(top), *arranged) if top else arranged
    pile = [face(card) for card in state.discards]
    showing = [face(top)] if top else []
    if not state.valid and state.fouled is not None and state.before and not state.turn.drawn:
        earlier = [face(card) for card in state.before.discards[-1:]]
        if showing == earlier != pile[-1:]:
            return (TakeBack(), *arranged)
    played = cards_in(table) - cards_in(state.melds)
    left = len(pile) if top else 0
    if showing != pile[-1:] and not state.turn.from_stock:
        left = next((n for n, card in enumerate(pile) if card in played), left)
    if top and face(top) in pile[:left]:
        left -= pile[:left][::-1].index(face(top))
    drew = (Draw(len(pile) - left),) if left < len(pile) else ()
    discarded = (Discard(top),) if top and showing != pile[:left][-1:] else ()
    return (*drew, *arranged, *discarded)


def _sorted(meld: Sequence[Card]) -> list[Card]:
    return sorted(map(face, meld))
