"""What Crazy Eights says, shows and offers, and what the camera's looks mean in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from referee.core.cards import SUITS, UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.core.house_game import Settings
from referee.core.shedding import Credit, Draw, GoOut, Reshuffle, SetTable, TakeBack
from referee.games.crazy_eights.rules import Action, CrazyEights, NameSuit, Play, State
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.scene import WHICH_CARD, Group, Offer, Panel, Scene, ask_seat
from scorekeeper.cards.indexed.session import HouseSession, Notes, Told
from scorekeeper.cards.indexed.spec import HouseSpec
from scorekeeper.layouts import shedding
from scorekeeper.layouts.pile import pile_change
from scorekeeper.session.log import Step
from vision.cards.indexed.seen import Look


@dataclass(frozen=True)
class CrazyEightsSession(HouseSession[State, Action, State, Notes]):
    from_hand = (Play,)

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Play(card) if not before.pile:
                return None, f"The starter is {card_words(card)}."
            case Play(card):
                return after.pile[-1].seat, f"played {card_words(card)}"
            case NameSuit(suit) if before.namer is not None:
                return before.namer, f"named {SUITS[suit]}"
            case Draw(seat):
                words = "passed" if after.hands == before.fair.hands else "drew a card"
                return before.fair.force.mover if seat is None else seat, words
            case Credit(player):
                return player, "was the one who played that"
        return shedding.told_of(action)

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return not isinstance(step.move.action, Play | Draw)

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        return step.verdict.state.cards[-2:]

    def drawn(self, view: State) -> Iterator[Group]:
        named = view.force.colour if view.namer is not None else None
        note = f"The suit is {SUITS[named]}" if named else ""
        yield Group("The pile", view.cards[-2:], note, fanned=True, faulty=(1,) * bool(view.foul))
        yield Group("Draw pile", face_down=view.stock)

    def scene(self, view: State, seat: Seat | None) -> Scene:
        return Scene(
            _now(view, seat, doubted=not self.surplus.keys().isdisjoint(view.cards[-2:])),
            tuple(self.drawn(view)),
            questions=tuple(_questions(view)),
            repairs=(*_repairs(view.fair, seat), *shedding.pile_repairs(self, Play)),
            notes={one: "last card" for one, held in enumerate(view.fair.hands) if held == 1},
        )

    def missed(self, step: Step[State, Action], card: Card) -> Play | None:
        return Play(card, watched=True) if isinstance(step.move.action, Play) else None

    def saw(self, look: Look) -> Self:
        change, after = pile_change(look, self), self
        if shedding.is_shuffled_back(self, look, change):
            return self.after("shuffling the discards", Reshuffle())
        if change.lifted:
            return self.after("taking the card back", TakeBack())
        for face in change.landed:
            covers = any(one.guess in after.known[-1:] for one in change.showing)
            play = Play(card_of(face), watched=True, covers=covers)
            after = after.seen([play], look, change.showing)
        return after


def _now(state: State, seat: Seat | None, doubted: bool) -> Panel:
    players, mover = state.settings.players, state.fair.force.mover
    if state.winners is not None:
        return Panel("The game is over", ("Each player's number is the cards they still hold.",))
    if not state.pile:
        turn_up = Offer("Turn up a card", Play(UNKNOWN), (WHICH_CARD,), "primary")
        return Panel("Turn up the starter", (f"Deal {state.hands[0]} cards each.",), (turn_up,))
    offers = tuple(_offers(state, seat))
    if state.foul and not doubted:  # No foul is called on a card that may be misread.
        return Panel("That is a foul", (state.foul.text,), offers, tone="bad", seat=mover)
    line = f"Play {state.fair.wanted}, or draw."
    if state.namer is not None and state.force.colour is None:
        line = f"{players[state.namer]} names a suit. Unless it is tapped, any card may follow."
    return Panel(f"{players[mover]} to play", (line,), offers, seat=mover)


def _offers(state: State, seat: Seat | None) -> Iterator[Offer]:
    """Yield the buttons. Those that come and go are last, so that the others keep their places."""
    players, mover = state.settings.players, state.fair.force.mover
    yield Offer("Play a card" if seat is None else "I play a card", Play(UNKNOWN), (WHICH_CARD,))
    yield Offer(f"{players[mover]} draws", Draw(), seat=mover)
    yield Offer(f"{players[mover]} draws and plays it", Draw(plays=True), seat=mover)
    if state.foul:
        yield Offer("It is taken back", TakeBack(), weight="primary")
    if state.namer is not None:
        for suit, words in SUITS.items():
            yield Offer(words.capitalize(), NameSuit(suit), pressed=suit == state.force.colour)
    if len(state.pile) > 1 and (played := state.pile[-1].seat) is not None:
        yield shedding.credit(players, played)


def _questions(state: State) -> Iterator[Panel]:
    if not state.foul and (seat := state.emptied) is not None:
        offers = Offer("Yes, and wins", GoOut(seat), weight="primary"), _recount("No", state)
        line = "I count no cards left, but I may have missed a draw."
        yield Panel(f"Is {state.settings.players[seat]} out?", (line,), offers)


def _recount(label: str, state: State) -> Offer:
    return shedding.recount(label, SetTable(state.cards[-1]), state.settings.players, state.hands)


def _repairs(state: State, seat: Seat | None) -> Iterator[Offer]:
    players = state.settings.players
    yield shedding.set_table(players)
    if state.pile:
        yield _recount("Count the hands", state)
    if state.pile and seat is None:  # A phone's card is its own player's, whoever is named.
        who = ask_seat("seat", "Who played it?", players)
        yield Offer("A card was played out of turn", Play(UNKNOWN), (who, WHICH_CARD))
        yield Offer("Somebody is out", GoOut(0), (ask_seat("player", "Who wins?", players),))


class CrazyEightsSpec(HouseSpec[Settings, CrazyEightsSession]):
    game, settings, session = CrazyEights(), Settings, CrazyEightsSession
    pitch = "Match the suit or the rank, or play an eight and name a new suit."


SPEC = CrazyEightsSpec
