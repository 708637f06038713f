"""Meow at the table. Outside a seat's secret panel, nothing shown depends on any rule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.core.shedding import Credit, Draw, GoOut, SetTable
from referee.games.meow.rules import Meow, next_game
from referee.games.meow.state import Action, AddRule, Penalty, Play, Review, Settings, State, View
from scorekeeper.cards.indexed.spec import HouseSpec
from scorekeeper.cards.session import Told
from scorekeeper.games.meow import secrets as meow_secrets
from scorekeeper.layouts import shedding
from scorekeeper.session.asks import WHICH_CARD, ask_seat
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.wording import count


@dataclass(frozen=True)
class MeowSession(shedding.SheddingSession[State, Action, View]):
    from_hand = (Play, Draw)
    laying = (Play,)
    private = (AddRule, Review, Credit)
    racing = (AddRule, Review)  # A card that lands meanwhile must not cost the author their words.

    @property
    def holds_secrets(self) -> bool:
        """True after the end too, if there are added rules: they go on into the next game."""
        return super().holds_secrets or bool(self.log.state.rules)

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
        name = self.settings.players[penalty.player]
        return f"{name}'s penalty was taken back, after it had hinted at a rule."

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return isinstance(step.move.action, Penalty | AddRule)

    def drawn(self, view: View) -> Iterator[Group]:
        yield Group("The pile", view.pile[-2:], fanned=True)

    def scene(self, view: View, seat: Seat | None) -> Scene:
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
            tuple(self.drawn(view)),
            None if seat is None else meow_secrets.panel(view, seat),
            repairs=(*_repairs(view), *self.pile_repairs()),
            notes=penalties,
        )

    def seen_play(self, card: Card, covers: bool = False) -> Play:
        return Play(card)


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


class MeowSpec(HouseSpec[Settings, MeowSession]):
    game, settings, session = Meow(), Settings, MeowSession
    secret_seats = True
    extras = "a phone for the Chairman"
    rank = 13
    pitch = "Only one of you knows the rules. Work them out."

    def settings_for(self, choices: Settings) -> Settings:
        """Added rules come from a rematch alone, never from the page."""
        return super().settings_for(replace(choices, rules=()))

    def rematch(self, session: MeowSession) -> Settings:
        return super().settings_for(next_game(session.log.state))


SPEC = MeowSpec
