"""What shedding games share at the table: following the pile, and putting it right."""

from collections.abc import Callable, Iterator, Sequence

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.common import plus
from referee.core.game import Foul, Seat
from referee.core.shedding import Credit, Draw, GoOut, Reshuffle, Round, SetTable, TakeBack
from scorekeeper.cards.indexed.commands import Missed
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import AnyHouseSession, HouseSession, OwnTable, with_seen
from scorekeeper.cards.table import Told
from scorekeeper.layouts.pile import PileChange, pile_change
from scorekeeper.session.asks import WHICH_CARD, AskCard, ask_counts, ask_seat
from scorekeeper.session.scene import Offer, Panel
from scorekeeper.session.sides import in_turn, may_be_one_arm
from vision.cards.seen import Face, Look

_WORTH_SHUFFLING = 1 / 3  # of all the cards
ON_TOP = AskCard("card", "Which card is on top?")


def saw(
    session: HouseSession[OwnTable], look: Look, seen_play: Callable[[Card, bool], object]
) -> HouseSession[OwnTable]:
    """Return the session with the cards that have landed, or without one that was lifted.

    `seen_play` makes the play of a card that nobody tapped, given whether the last one showed.
    """
    change, after = pile_change(look, session), session
    if is_shuffled_back(session, look, change):
        return reshuffled(session)
    if change.lifted:
        return taken_back(session)
    for face in change.landed:
        covers = any(one.guess in after.table.cards.known[-1:] for one in change.showing)
        after = with_seen(after, [seen_play(card_of(face), covers)], look, change.showing)
    return after


def with_draws(session: HouseSession[OwnTable], look: Look) -> HouseSession[OwnTable]:
    """Return the session with the mover's draw, if their hand has been to the draw pile."""
    for back in look.drawn_from:
        state: Round = session.log.state.fair
        last = session.log.last_step
        if last is None or not state.pile or next_player(session, back) != state.mover:
            continue
        arm = session.table.evidence(last).arm
        # A debt is drawn card by card, and a tap may have come before the hand.
        is_counted = isinstance(last.move.action, Draw) and (
            session.table.sides.seat_at(back.side) != state.mover
            and (arm is None or may_be_one_arm(arm.side, back.side))
        )
        if not is_counted:
            session = with_seen(session, [Draw()], look, [back], back)
    return session


def next_player(session: AnyHouseSession, moved: Face) -> Seat:
    """Return who handled a card: the mover, unless the arm was another's."""
    state: Round = session.log.state.fair
    sides, force = session.table.sides, state.force
    if force.drew is not None and sides.seat_at(moved.side) == force.drew:
        return force.drew
    return sides.first_of(in_turn(state.seats, force.mover, force.direction), moved.side)


def reshuffled(session: HouseSession[OwnTable]) -> HouseSession[OwnTable]:
    return session.after("shuffling the discards", Reshuffle())


def taken_back(session: HouseSession[OwnTable]) -> HouseSession[OwnTable]:
    return session.after("taking the play back", TakeBack())


def is_shuffled_back(session: AnyHouseSession, look: Look, change: PileChange) -> bool:
    """Return whether a big pile has shrunk to its top card. To be wrong does no harm."""
    pile, size = (
        session.table.cards.known,
        session.table.cards.game.size(session.table.cards.settings),
    )
    shrunk = not change.landed and any(face.guess in pile[:-1] for face in look.gone)
    alone = all(face.guess in pile[-1:] for face in change.showing)
    return shrunk and alone and len(pile) >= _WORTH_SHUFFLING * size


def foul_shown(session: AnyHouseSession, state: Round) -> Foul | None:
    """Return the foul on top of the pile, unless it hangs on a card that may be misread."""
    return state.foul if session.table.cards.surplus.keys().isdisjoint(state.top_cards) else None


def pile_repairs(session: AnyHouseSession) -> Iterator[Offer]:
    moves = (step.move for step in reversed(session.log.steps))
    if last := next(
        (move for move in moves if isinstance(move.action, session.table.laying)), None
    ):
        missed = Missed(last.id, UNKNOWN)
        yield Offer("A card was missed under the top one", missed, (WHICH_CARD,))
        yield Offer("The last play was taken back", TakeBack())
    if len(session.table.cards.known) > 2:
        yield Offer("The discards were shuffled back", Reshuffle())


def told_of(action: object) -> Told | None:
    """Return a shared action in words that say no more than the action itself does."""
    match action:
        case Draw(None):
            return None, "A card was drawn."
        case Draw(seat):
            return seat, "drew a card"
        case TakeBack():
            return None, "The last play was taken back."
        case Reshuffle():
            return None, "The discards were shuffled back."
        case SetTable(card):
            return None, f"The table was put right, with {card_words(card)} on top."
        case Credit(player):
            return player, "was the one who played that"
        case GoOut(player):
            return player, "went out"
    return None


def credit(players: Sequence[str], played: Seat) -> Offer:
    others = (seat for seat in range(len(players)) if seat != played)
    whose = ask_seat("player", "Whose was it? Those before them drew a card", players, others)
    return Offer(f"That was not {players[played]}'s card", Credit(played), (whose,), "small")


def set_table(players: Sequence[str]) -> Offer:
    asks = ON_TOP, ask_seat("mover", "Who is to play?", players)
    return Offer("Set the top card and the turn", SetTable(UNKNOWN), asks)


def recount(label: str, table: SetTable, players: Sequence[str], hands: Sequence[int]) -> Offer:
    counts = (max(1, held) for held in hands)
    return Offer(label, table, (ask_counts("hands", "Cards in each hand", players, counts),))


def count_hands(label: str, state: Round) -> Offer:
    """Return a button that asks for the hands, as they are once any debt has been drawn."""
    force = state.force
    table = SetTable(state.cards[-1], state.beyond(force.mover) if force.owed else force.mover)
    return recount(label, table, state.players, plus(state.hands, force.mover, force.owed))


def who_is_out(state: Round) -> tuple[Panel, ...]:
    """Return the question to ask of a hand that seems empty, if there is one."""
    if state.foul or (seat := state.emptied) is None:
        return ()
    offers = Offer("Yes, and wins", GoOut(seat), weight="primary"), count_hands("No", state)
    line = "By my count that was the last card, but a draw may have gone unseen."
    return (Panel(f"Is {state.players[seat]} out?", (line,), offers),)
