"""What Uno and Meow share at the table: following the pile, and putting it right."""

from collections.abc import Iterator, Sequence
from typing import Any

from referee.core.cards import UNKNOWN, card_words
from referee.core.game import Seat
from referee.core.shedding import Credit, Draw, GoOut, Reshuffle, SetTable, TakeBack
from scorekeeper.cards.indexed.commands import Missed
from scorekeeper.cards.indexed.scene import WHICH_CARD, AskCard, Offer, ask_counts, ask_seat
from scorekeeper.cards.indexed.session import AnyHouseSession, Told
from scorekeeper.layouts.pile import PileChange
from vision.cards.indexed.seen import Look

_WORTH_SHUFFLING = 1 / 3  # of all the cards
ON_TOP = AskCard("card", "Which card is on top?")


def is_shuffled_back(session: AnyHouseSession, look: Look, change: PileChange) -> bool:
    """Return whether a big pile has shrunk to its top card. To be wrong about that does no harm."""
    pile, size = session.known, session.game.size(session.settings)
    shrunk = not change.landed and any(face.guess in pile[:-1] for face in look.gone)
    alone = all(face.guess in pile[-1:] for face in change.showing)
    return shrunk and alone and len(pile) >= _WORTH_SHUFFLING * size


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


def pile_repairs(session: AnyHouseSession, play: type[Any]) -> Iterator[Offer]:
    plays = (step for step in reversed(session.log.steps) if isinstance(step.move.action, play))
    if last := next(plays, None):
        yield Offer(
            "A card was missed under the top one", Missed(last.move.id, UNKNOWN), (WHICH_CARD,)
        )
        yield Offer("The last play was taken back", TakeBack())
    if len(session.known) > 2:
        yield Offer("The discards were shuffled back", Reshuffle())
