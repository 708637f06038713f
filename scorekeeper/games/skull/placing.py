"""Counting the cards that go down in a round of Skull, after each player's first."""

from dataclasses import dataclass, replace

from referee.games.skull.rules import Attempt, Place, State
from scorekeeper.cards.indexed.evidence import ON_IT, is_near
from scorekeeper.cards.indexed.pieces import HouseSession, OwnTable, with_seen
from scorekeeper.session.sides import in_turn
from vision.cards.seen import Face, Look


@dataclass(frozen=True)
class _Stacks:
    """A session's `seen`: the backs of this round."""

    after: tuple[Attempt | None, tuple[int, ...], tuple[int, ...]]  # the last round's result
    firsts: tuple[Face, ...] = ()
    extras: int = 0


def with_cards_placed(session: HouseSession[OwnTable], look: Look) -> HouseSession[OwnTable]:
    """Log each back that is laid on a stack, once every player has begun one.

    Until then, cards may be being gathered or dealt.
    """
    state: State = session.log.state
    stacks, this_round = session.seen, (state.outcome, state.wins, state.held)
    if state.bet or look.faces or look.gone:
        return replace(session, seen=None)
    if not isinstance(stacks, _Stacks) or stacks.after != this_round:
        stacks = _Stacks(this_round)
    stacks = replace(stacks, firsts=tuple(f for f in stacks.firsts if is_near(f, look.backs)))
    for number, back in enumerate(look.laid_down, 1):
        if is_near(back, look.laid_down[number:], ON_IT):  # A turn is one card, whatever it seems.
            continue
        if not is_near(back, stacks.firsts, ON_IT):
            stacks = replace(stacks, firsts=(*stacks.firsts, back))
        elif len(stacks.firsts) >= len(state.playing):
            stacks, state = replace(stacks, extras=stacks.extras + 1), session.log.state
            seat = session.table.sides.first_of(in_turn(state.playing, state.mover), back.side)
            is_tapped_in = sum(state.down) >= len(state.playing) + stacks.extras
            if not is_tapped_in and state.down[seat] < state.held[seat]:
                session = with_seen(session, [Place(seat)], look, [back], back)
    return replace(session, seen=stacks)
