"""Meow at the table. Outside a seat's secret panel, nothing shown depends on any rule."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.core.shedding import Credit, Draw, GoOut, SetTable
from referee.games.meow.rules import Meow, next_game
from referee.games.meow.state import Action, AddRule, Penalty, Play, Review, Settings, State, View
from scorekeeper.cards.indexed.pieces import HouseTable, Notes
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.games.meow import secrets as meow_secrets
from scorekeeper.layouts import shedding
from scorekeeper.library import Library
from scorekeeper.session.asks import WHICH_CARD, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count
from vision.cards.seen import Look

MeowSession: TypeAlias = GameSession[State, Action, Notes, "MeowTable"]


class MeowTable(HouseTable[State, Action, View, Notes]):
    from_hand = (Play, Draw)
    laying = (Play,)
    private = (AddRule, Review, Credit)
    racing = (AddRule, Review)  # A card that lands meanwhile must not cost the author their words.

    @property
    def keeps_secrets(self) -> bool:
        """True if there are added rules: they go on into the next game."""
        return bool(self.log.state.rules)

    def told(self, before: View, action: Action, after: View) -> Told | None:
        """Name a card's player only if they claimed it: a guess would give away the turn."""
        match action:
            case Play(card) if not before.pile:
                return None, f"The first card is {card_words(card)}."
            case Play(card, None):
                return None, f"{card_words(card).capitalize()} was played."
            case Play(card, seat):
                return seat, f"played {card_words(card)}"
            case Penalty(player, returns=returns):
                return player, "got a penalty" + (", and the card went back" if returns else "")
            case AddRule(seat):
                return seat, "added a secret rule"
            case Credit():
                return None
        return shedding.told_of(action)

    def author(self, step: Step[State, Action]) -> Seat | None:
        """Return whose card the Chairman is told it is, since the history names nobody."""
        if isinstance(step.move.action, Play):
            return step.verdict.state.played
        return super().author(step)

    def take_back_notice(self, step: Step[State, Action]) -> str | None:
        if not isinstance(penalty := step.move.action, Penalty):
            return None
        name = self.log.state.players[penalty.player]
        return f"{name}'s penalty was taken back, after it had hinted at a rule."

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return isinstance(step.move.action, Penalty | AddRule)

    def drawn(self, view: View) -> Iterator[Group]:
        yield Group("The pile", view.pile[-2:], fanned=True)

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        return step.verdict.state.top_cards

    def missed(self, step: Step[State, Action], card: Card) -> Play | None:
        return Play(card) if isinstance(step.move.action, Play) else None

    def saw(self, look: Look) -> MeowSession:
        return shedding.saw(self.session, look, lambda card, covers: Play(card))


def _scene(session: MeowSession, view: View, seat: Seat | None) -> Scene:
    chairman = view.players[view.chairman]
    lines = ["Get rid of your cards. Only the Chairman knows how."]
    if not view.pile:
        lines = [f"Deal 7 cards each. The rules are on {chairman}'s phone, and nowhere else."]
    if view.winners is not None:
        lines = [f"In a rematch, {view.players[view.heir]} takes the chair and adds a rule."]
    penalties = {
        one: count(given, "penalty", "penalties")
        for one, given in enumerate(view.penalties)
        if given
    }
    offers = tuple(_offers(view, seat))
    return Scene(
        Panel(f"{chairman} is the Chairman", tuple(lines), offers, seat=view.chairman),
        tuple(session.table.drawn(view)),
        None if seat is None else meow_secrets.panel(view, seat),
        repairs=(*_repairs(view), *shedding.pile_repairs(session)),
        notes=penalties,
    )


def _offers(view: View, seat: Seat | None) -> Iterator[Offer]:
    players = view.players
    if not view.pile:
        yield Offer("Turn up a card", Play(UNKNOWN), (WHICH_CARD,))
    elif seat is not None:
        yield Offer("I play a card", Play(UNKNOWN, seat), (WHICH_CARD,))
        yield Offer("I draw", Draw(seat))
    else:
        yield Offer("A card is played", Play(UNKNOWN), (WHICH_CARD,))
        for one, name in enumerate(players):
            yield Offer(f"{name} draws", Draw(one), seat=one)
    if seat is None:
        yield Offer("Penalty", Penalty(0), (ask_seat("player", "Who gets it?", players),))
        yield Offer("Somebody has won", GoOut(0), (ask_seat("player", "Who?", players),))


def _repairs(view: View) -> Iterator[Offer]:
    players = view.players
    if view.chair is None:
        yield Offer("Set the top card", SetTable(UNKNOWN), (shedding.ON_TOP,))
        return
    yield shedding.set_table(players)
    yield Offer("Somebody has won", GoOut(0), (ask_seat("player", "Who?", players),))
    if view.pile:
        yield Offer("Another player's card", Play(UNKNOWN), (WHICH_CARD,))
        yield shedding.recount(
            "Count the hands", SetTable(view.pile[-1]), players, view.chair.hands
        )


def spec(library: Library) -> GameSpec[Settings, MeowSession]:
    pitch = "Only one of you knows the rules. Work them out."
    house = house_spec(
        library,
        Meow(),
        Settings,
        MeowTable,
        _scene,
        pitch,
        rank=13,
        extras="a phone for the Chairman",
    )
    return replace(
        house,
        secret_seats=True,
        # Added rules come from a rematch alone, never from the page.
        settings_for=lambda choices: house.settings_for(replace(choices, rules=())),
        rematch=lambda session: house.settings_for(next_game(session.log.state)),
    )
