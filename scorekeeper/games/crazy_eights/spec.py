"""What Crazy Eights says, shows and offers, and what the camera's looks mean in it."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from referee.core.cards import SUITS, UNKNOWN, Card, card_words
from referee.core.game import Foul, Seat
from referee.core.house_game import Settings
from referee.core.shedding import Draw, GoOut, TakeBack
from referee.games.crazy_eights.rules import Action, CrazyEights, NameSuit, Play, State
from scorekeeper.cards.indexed.pieces import HouseTable, Notes
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.layouts import shedding
from scorekeeper.library import Library
from scorekeeper.session.asks import WHICH_CARD, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.session.spec import GameSpec
from vision.cards.seen import Look

CrazyEightsSession: TypeAlias = GameSession[State, Action, Notes, "CrazyEightsTable"]


class CrazyEightsTable(HouseTable[State, Action, State, Notes]):
    from_hand = laying = (Play,)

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
                return before.fair.mover if seat is None else seat, words
        return shedding.told_of(action)

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return not isinstance(step.move.action, Play | Draw)

    def drawn(self, view: State) -> Iterator[Group]:
        named = view.force.colour if view.namer is not None else None
        note = f"The suit is {SUITS[named]}" if named else ""
        faulty = (1,) if shedding.foul_shown(self.session, view) else ()
        yield Group("The pile", view.top_cards, note, fanned=True, faulty=faulty)
        yield Group("Draw pile", face_down=view.stock)

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        return step.verdict.state.top_cards

    def missed(self, step: Step[State, Action], card: Card) -> Play | None:
        return Play(card, watched=True) if isinstance(step.move.action, Play) else None

    def saw(self, look: Look) -> CrazyEightsSession:
        return shedding.saw(
            self.session, look, lambda card, covers: Play(card, watched=True, covers=covers)
        )


def _scene(session: CrazyEightsSession, view: State, seat: Seat | None) -> Scene:
    return Scene(
        _now(view, seat, shedding.foul_shown(session, view)),
        tuple(session.table.drawn(view)),
        questions=shedding.who_is_out(view),
        repairs=(*_repairs(view.fair, seat), *shedding.pile_repairs(session)),
        notes={one: "last card" for one, held in enumerate(view.fair.hands) if held == 1},
    )


def _now(state: State, seat: Seat | None, foul: Foul | None) -> Panel:
    players, mover = state.players, state.fair.mover
    if state.winners is not None:
        return Panel("The game is over", ("Each player's number is the cards they still hold.",))
    if not state.pile:
        turn_up = Offer("Turn up a card", Play(UNKNOWN), (WHICH_CARD,), "primary")
        return Panel("Turn up the starter", (f"Deal {state.hands[0]} cards each.",), (turn_up,))
    offers = tuple(_offers(state, seat))
    if foul:
        return Panel("That is a foul", (foul.text,), offers, tone="bad", seat=mover)
    line = f"Play {state.fair.wanted}, or draw."
    if state.namer is not None and state.force.colour is None:
        line = f"{players[state.namer]} names a suit. Unless it is tapped, any card may follow."
    return Panel(f"{players[mover]} to play", (line,), offers, seat=mover)


def _offers(state: State, seat: Seat | None) -> Iterator[Offer]:
    """Yield the buttons. Those that come and go are last, so that the others keep their places."""
    players, mover = state.players, state.fair.mover
    yield Offer("Play a card" if seat is None else "I play a card", Play(UNKNOWN), (WHICH_CARD,))
    yield Offer(f"{players[mover]} draws", Draw(), seat=mover)
    yield Offer(f"{players[mover]} draws and plays it", Draw(plays=True), seat=mover)
    if state.foul:
        yield Offer("It is taken back", TakeBack(), weight="primary")
    if state.namer is not None:
        for suit, words in SUITS.items():
            yield Offer(words.capitalize(), NameSuit(suit), pressed=suit == state.force.colour)
    if state.played is not None:
        yield shedding.credit(players, state.played)


def _repairs(state: State, seat: Seat | None) -> Iterator[Offer]:
    players = state.players
    yield shedding.set_table(players)
    if state.pile:
        yield shedding.count_hands("Count the hands", state)
    if state.pile and seat is None:  # A phone's card is its own player's, whoever is named.
        who = ask_seat("seat", "Who played it?", players)
        yield Offer("A card was played out of turn", Play(UNKNOWN), (who, WHICH_CARD))
        yield Offer("Somebody is out", GoOut(0), (ask_seat("player", "Who wins?", players),))


def spec(library: Library) -> GameSpec[Settings, CrazyEightsSession]:
    pitch = "Match the suit or the rank, or play an eight and name a new suit."
    return house_spec(library, CrazyEights(), Settings, CrazyEightsTable, _scene, pitch)
