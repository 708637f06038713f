"""What shedding games share at the table: following the pile, and putting it right."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, cast

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.common import plus
from referee.core.game import Action, Foul, Seat
from referee.core.house_game import View
from referee.core.shedding import (
    Credit,
    Draw,
    GoOut,
    OwnRound,
    Reshuffle,
    Round,
    SetTable,
    TakeBack,
)
from scorekeeper.cards.indexed.commands import Missed
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.session import HouseSession, Notes
from scorekeeper.cards.session import Told
from scorekeeper.layouts.pile import PileChange, pile_change
from scorekeeper.session.asks import WHICH_CARD, AskCard, ask_counts, ask_seat
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Offer, Panel
from vision.cards.seen import Look

_WORTH_SHUFFLING = 1 / 3  # of all the cards
ON_TOP = AskCard("card", "Which card is on top?")


@dataclass(frozen=True)
class SheddingSession(HouseSession[OwnRound, Action, View, Notes]):
    """Needs `seen_play`, and its game's kind of play in `laying`."""

    @abstractmethod
    def seen_play(self, card: Card, covers: bool = False) -> Action:
        """Return the play of a card that nobody tapped. It `covers` the last, if that showed."""

    def with_plays(self, look: Look, change: PileChange) -> Self:
        """Return the session with the cards that have landed, or without one that was lifted."""
        if change.lifted:
            return self.taken_back()
        after = self
        for face in change.landed:
            covers = any(one.guess in after.known[-1:] for one in change.showing)
            after = after.seen([self.seen_play(card_of(face), covers)], look, change.showing)
        return after

    def saw(self, look: Look) -> Self:
        change = pile_change(look, self)
        if self._is_shuffled_back(look, change):
            return self.after("shuffling the discards", cast(Action, Reshuffle()))
        return self.with_plays(look, change)

    def taken_back(self) -> Self:
        return self.after("taking the play back", cast(Action, TakeBack()))

    def missed(self, step: Step[OwnRound, Action], card: Card) -> Action | None:
        return self.seen_play(card) if isinstance(step.move.action, self.laying) else None

    def cards_judged(self, step: Step[OwnRound, Action]) -> Iterable[Card]:
        return step.verdict.state.top_cards

    def foul_shown(self, state: Round) -> Foul | None:
        """Return the foul on top of the pile, unless it hangs on a card that may be misread."""
        return state.foul if self.surplus.keys().isdisjoint(state.top_cards) else None

    def pile_repairs(self) -> Iterator[Offer]:
        moves = (step.move for step in reversed(self.log.steps))
        if last := next((move for move in moves if isinstance(move.action, self.laying)), None):
            missed = Missed(last.id, UNKNOWN)
            yield Offer("A card was missed under the top one", missed, (WHICH_CARD,))
            yield Offer("The last play was taken back", TakeBack())
        if len(self.known) > 2:
            yield Offer("The discards were shuffled back", Reshuffle())

    def _is_shuffled_back(self, look: Look, change: PileChange) -> bool:
        """Return whether a big pile has shrunk to its top card. To be wrong does no harm."""
        pile, size = self.known, self.game.size(self.settings)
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
    line = "By my count that was the last card, but the camera sees no draws."
    return (Panel(f"Is {state.players[seat]} out?", (line,), offers),)
