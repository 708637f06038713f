"""Skull at the table. Bets are tapped in; the camera counts the cards down, and the roses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from referee.core.cards import JACK, Card, card_words, is_read, rank
from referee.core.game import Seat
from referee.core.turns import next_seat
from referee.games.skull.rules import (
    Action,
    Attempt,
    Bet,
    Flip,
    Pass,
    Place,
    Recount,
    Settings,
    Settle,
    Skull,
    State,
)
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import HouseTable, Notes, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.games.skull.placing import with_cards_placed
from scorekeeper.layouts import shown
from scorekeeper.library import Library
from scorekeeper.session.asks import AskChoice, Option, ask_counts, ask_number, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.session.watching import Unclear, Waiting
from scorekeeper.wording import count
from vision.cards.seen import Face, Look

_KIND = AskChoice("skull", "What was it?", (Option("A rose", False), Option("A skull", True)))
_HOW = AskChoice("won", "How did it go?", (Option("Won", True), Option("Lost", False)))


SkullSession: TypeAlias = GameSession[State, Action, Notes, "SkullTable"]


class SkullTable(HouseTable[State, Action, State, Notes]):
    sees_backs = True

    @property
    def expects_cards(self) -> bool:
        """True from a bet until the camera sees its first flip, which may then be corrected."""
        if (bet := self.log.state.bet) is None:
            return False
        flips = (
            step.move for step in reversed(self.log.steps) if isinstance(step.move.action, Flip)
        )
        return all(move.evidence is None for move in islice(flips, len(bet.turned)))

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Place(seat):
                return seat, f"placed a card, which makes {sum(after.down)} down"
            case Bet(seat, number):
                return seat, f"bet {number}"
            case Pass(seat):
                return seat, "passed"
            case Settle(seat, won):
                return seat, "won the bet" if won else "lost the bet"
            case Flip(card, skull) if before.bet:
                what = card_words(card) if skull is None else "a skull" if skull else "a rose"
                if after.outcome:
                    what += f", and {'won' if after.outcome.won else 'lost'} the bet"
                return before.bet.seat, f"flipped {what}"
            case Recount():
                return None, "The cards down were counted."
        return None

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return isinstance(step.move.action, Flip | Settle) and step.verdict.state.bet is None

    def cards_shown(self, action: Action) -> tuple[Card, ...]:
        return (
            () if isinstance(action, Flip) and action.skull is not None else self.cards_in(action)
        )

    def drawn(self, view: State) -> Iterator[Group]:
        if (bet := view.bet or view.outcome) and bet.turned:
            named = [turned for turned in bet.turned if is_read(turned.card)]
            roses = count(sum(not turned.skull for turned in bet.turned), "rose")
            note = f"{roses}, then a skull" if bet.turned[-1].skull else f"{roses} of {bet.count}"
            skulls = tuple(place for place, turned in enumerate(named) if turned.skull)
            if named:
                yield Group("Flipped", tuple(t.card for t in named), note, faulty=skulls)
        for seat in view.playing:
            yield Group(view.players[seat], seat=seat, face_down=view.down[seat])

    def acted(self, action: Action) -> SkullSession:
        is_word = isinstance(action, Flip)
        return shown.settled(self.session, action) if is_word else super().acted(action)

    def saw(self, look: Look) -> SkullSession:
        bet = self.log.state.bet
        taken = [turned.card for turned in bet.turned] if bet else []
        faces = shown.turned_up(
            self.session, look, bet is not None and not self.log.state.rivals, taken
        )
        if not is_read(*taken):  # Those that were tapped in are among the ones that show.
            showing = sum(face.sure or face in faces for face in look.faces)
            faces = faces[: max(0, showing - len(taken))]
        if not faces:
            return with_cards_placed(self.session, look)
        if bet is None:
            raise Waiting("If those cards are a flip, tap in the bet. If not, turn them back.")
        wanted = bet.count - len(taken)
        if len(faces) > wanted and not all(map(_is_rose, faces)):
            raise Unclear("More cards are face up than were bet: tap in the ones that count.")
        after = self.session
        for face in sorted(faces, key=_is_rose, reverse=True)[:wanted]:
            if after.log.state.bet:
                after = with_seen(after, [Flip(card_of(face))], look, [face])
        return after


def _scene(session: SkullSession, view: State, seat: Seat | None) -> Scene:
    def note(one: Seat) -> str:
        held = count(view.held[one], "card") if view.held[one] else "out"
        return f"{held}, bets {view.bet.count}" if view.bet and view.bet.seat == one else held

    return Scene(
        replace(_status(view), offers=tuple(_offers(view, seat))),
        tuple(session.table.drawn(view)),
        repairs=tuple(_repairs(view)) if seat is None else (),
        notes={one: note(one) for one in range(len(view.held))},
    )


def _is_rose(face: Face) -> bool:
    return face.sure and rank(face.guess) < JACK


def _result(view: State, bet: Attempt) -> str:
    name = view.players[bet.seat]
    if bet.won or not view.settings.forfeit:
        return f"{name} {'wins' if bet.won else 'loses'} the bet."
    return f"{name} loses the bet, and {'a card, unseen' if view.held[bet.seat] else 'is out'}."


def _status(view: State) -> Panel:
    players, bet = view.players, view.bet
    mover, down = players[view.mover], f"{count(sum(view.down), 'card')} are down."
    if view.winners is not None and (bet or not view.outcome):
        return Panel("The game was ended")
    if bet and view.rivals:
        lines = (f"{players[bet.seat]} bets {bet.count}.", down)
        return Panel(f"{mover} raises or passes", lines, seat=view.mover)
    if bet:
        own = min(bet.count, view.down[bet.seat]) - sum(turned.own for turned in bet.turned)
        whose = f"First {own} of their own, from the top." if own > 0 else "From any other stack."
        more = count(bet.count - len(bet.turned), "more card" if bet.turned else "card")
        return Panel(f"{mover} flips {more}", (whose,), seat=view.mover)
    verb = "places or bets" if view.down[view.mover] < view.held[view.mover] else "must bet"
    if max(view.down) > 1 and view.winners is None:
        return Panel(f"{mover} {verb}", (down,), seat=view.mover)
    opening = (
        ()
        if view.winners is not None
        else (f"Everyone lays one card face down. Then {mover} {verb}.",)
    )
    if (last := view.outcome) is None:
        return Panel("A new round", opening, seat=view.mover)
    return Panel(_result(view, last), opening, tone="good" if last.won else "bad")


def _offers(view: State, seat: Seat | None) -> Iterator[Offer]:
    bet, mover = view.bet, view.mover
    if bet and not view.rivals:
        yield Offer("A rose", Flip(skull=False), weight="primary")
        yield Offer("A skull", Flip(skull=True), weight="primary")
        return
    if bet:
        yield Offer("Pass", Pass(mover), weight="primary")
    elif view.down[mover] < view.held[mover]:
        yield Offer("Place a card", Place(mover), weight="primary")
    for number in range(bet.count + 1 if bet else 1, sum(view.down) + 1):
        yield Offer(f"Bet {number}", Bet(mover, number))
    if seat is None:
        yield from _shortcuts(view)


def _shortcuts(view: State) -> Iterator[Offer]:
    """Yield the buttons with which a table that bids aloud taps in only the result."""
    players, bet = view.players, view.bet
    if bet is None and all(view.down[seat] < view.held[seat] for seat in view.playing):
        last = next_seat(view.mover, view.playing, -1)
        yield Offer("Everyone placed one", Place(last), weight="small")
    most = sum(view.down) + (0 if bet else len(view.playing) - 1)
    others = (seat for seat in view.playing if not bet or seat != bet.seat)
    asks = (
        ask_seat("seat", "Who?", players, others),
        ask_number("count", "How many?", range(bet.count + 1 if bet else 1, most + 1)),
    )
    if all(ask.options for ask in asks):  # A recount may have left no room to raise.
        yield Offer("Another player bet", Bet(view.mover, 1), asks, "small")
    if bet:
        last = next_seat(bet.seat, view.rivals, -1)
        yield Offer("The rest passed", Pass(last), weight="small")


def _repairs(view: State) -> Iterator[Offer]:
    players, bet = view.players, view.bet
    if bet and len(bet.turned) < view.down[bet.seat]:
        early = Flip(skull=False, owner=next_seat(bet.seat, view.playing))
        yield Offer("Another's card was flipped first", early, (_KIND,))
    counts = ask_counts("down", "Cards down", players, view.down)
    yield Offer("Count the cards down", Recount(view.down), (counts,))
    who = ask_seat("seat", "Whose bet was it?", players, view.playing)
    yield Offer("The round is over", Settle(view.mover, True), (who, _HOW))


def spec(library: Library) -> GameSpec[Settings, SkullSession]:
    pitch = "Bet on how many cards you can flip without meeting a skull."
    return house_spec(library, Skull(), Settings, SkullTable, _scene, pitch, rank=14)
