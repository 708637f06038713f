"""Mongoose at the table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import SUITS, UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.games.mongoose.rules import Action, Call, Mongoose, Play, SetTable, TurnOver, was_moved
from referee.games.mongoose.state import CENTRE, CallRuling, Miss, Settings, State
from scorekeeper.cards.indexed.pieces import PUT_IN_LINE, HouseTable, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.games.mongoose import sight
from scorekeeper.layouts.piles import Layout, LayoutNotes
from scorekeeper.library import Library
from scorekeeper.session.asks import WHICH_CARD, AskCards, AskChoice, Option, ask_counts, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count
from vision.cards.seen import Look

MongooseSession: TypeAlias = GameSession[State, Action, LayoutNotes, "MongooseTable"]


class MongooseTable(HouseTable[State, Action, State, LayoutNotes]):
    racing = (Call,)

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Play(card) if last := after.last:
                verb = "moved" if was_moved(before, card) else "put"
                where = "their own stack" if last.pile == last.seat else _pile(after, last.pile)
                return last.seat, f"{verb} {card_words(card)} onto {where}"
            case TurnOver(seat):
                return seat, "turned their stack over"
            case Call(seat) if (ruling := after.ruling) and ruling.offender is not None:
                return seat, f"called Mongoose: {_reason(after, ruling)} {_penalty(after, ruling)}"
            case Call(seat):
                return seat, "called Mongoose"
            case SetTable():
                return PUT_IN_LINE
        return None

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        after = step.verdict.state
        if isinstance(step.move.action, Play) and after.last:
            return after.piles[after.last.pile][-2:]
        return after.tops

    def drawn(self, view: State) -> Iterator[Group]:
        for seat, name in enumerate(view.players):
            stack = view.piles[seat]
            yield Group(name, stack[-1:], f"{len(stack)} face up", seat, view.face_down[seat])
        centre = tuple(pile[-1] for pile in view.piles[len(view.seats) :] if pile)
        yield Group("The centre", centre)

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return isinstance(step.move.action, Call)

    def missed(self, step: Step[State, Action], card: Card) -> Play | None:
        """Return a play under that step's card, on the same pile."""
        last = step.verdict.state.last
        return Play(card, last.pile) if last and isinstance(step.move.action, Play) else None

    def saw(self, look: Look) -> MongooseSession:
        layout = Layout.of(look, self.log.state.piles, self.notes)
        after, faces, laid = self.session, sight.cards_played(layout, self.log.state), {}
        for seat in sight.turned_over(layout, self.log.state) if faces else ():
            after = with_seen(after, [TurnOver(seat)], look, ())
        while not after.is_over and (found := sight.next_play(layout, after.log.state, faces)):
            face, pile, play = found
            faces.remove(face)
            # The picture has every top card, since a missed play may be on any of them.
            piled = [one for one in look.faces if one is face or layout.pile_at(one) is not None]
            after, laid[pile] = with_seen(after, [play], look, piled), face
        places = layout.places_after(after.log.state.piles, laid)
        return replace(after, notes=replace(after.notes, places=places))


def _scene(session: MongooseSession, view: State, seat: Seat | None) -> Scene:
    return Scene(
        replace(_status(view), offers=(*_calls(view, seat), *_plays(view))),
        tuple(session.table.drawn(view)),
        repairs=tuple(_repairs(view)),
        notes={one: count(view.held(one), "card") for one in view.seats},
    )


def _pile(view: State, pile: int) -> str:
    if pile in view.seats:
        return f"{view.players[pile]}'s stack"
    return f"the {SUITS[CENTRE[pile - len(view.seats)]]} in the centre"


def _missed_play(view: State, miss: Miss) -> str:
    card = card_words(miss.card)
    if miss.top is None:
        return f"{card} had to start a centre pile."
    where = f"on {_pile(view, miss.pile)}" if miss.pile in view.seats else "in the centre"
    return f"{card} could have gone on {card_words(miss.top)}, {where}."


def _reason(view: State, ruling: CallRuling) -> str:
    return _missed_play(view, ruling.miss) if ruling.miss else "the table upheld the call."


def _penalty(view: State, ruling: CallRuling) -> str:
    players = view.players
    cards, offender = count(ruling.given, "card"), players[ruling.offender or 0]
    return f"{players[ruling.caller]} gives {offender} {cards}"


def _status(view: State) -> Panel:
    name, ruling = view.players[view.mover], view.ruling
    if view.winners is not None and not (ruling and ruling.offender is not None):
        return Panel("The game is over")
    if ruling and ruling.offender is None and UNKNOWN in view.tops:
        return Panel("Cannot tell yet", ("It depends on a card that could not be read.",))
    if ruling and ruling.offender is None:
        return Panel("No Mongoose", (f"{name} to play.",), tone="bad")
    if ruling:
        reason, miss = _reason(view, ruling), ruling.miss
        shown = [Group("Missed", (miss.card,), faulty=(0,))] if miss else []
        shown += [Group("It fits on", (miss.top,), marked=(0,))] if miss and miss.top else []
        lines = (reason[0].upper() + reason[1:], f"{name} to play.")
        return Panel(f"Mongoose! {_penalty(view, ruling)}", lines, (), tuple(shown), "good")
    return Panel(f"{name} plays on" if view.begun else f"{name} to play", seat=view.mover)


def _calls(view: State, seat: Seat | None) -> Iterator[Offer]:
    if view.last and seat is not None:
        yield Offer("Mongoose!", Call(seat), weight="huge")
    elif view.last:
        for one, name in enumerate(view.players):
            yield Offer(f"{name} calls Mongoose", Call(one), seat=one)


def _where(view: State, seat: Seat) -> AskChoice:
    stacks = (
        Option("Own stack" if one == seat else _pile(view, one), one, one) for one in view.seats
    )
    return AskChoice("pile", "Where did it go?", (*stacks, Option("The centre", None)))


def _plays(view: State) -> Iterator[Offer]:
    """Yield the mover's buttons, none of which hints at where a card could go."""
    seat, last = view.mover, view.last
    where, top = _where(view, seat), view.top(seat)
    if last and last.wrong and was_moved(view, last.card):
        yield Offer(f"Move {card_words(last.card)}", Play(last.card), (where,), "primary")
    if top and view.held(seat) == 1:
        yield Offer(f"Keep {card_words(top)}", Play(top, seat, face_up=True))
    elif view.held(seat):
        yield Offer("Turn up a card", Play(UNKNOWN), (WHICH_CARD, where))
    if top:
        elsewhere = tuple(option for option in where.options if option.value != seat)
        asks = (AskChoice("pile", where.title, elsewhere),)
        yield Offer(f"Play {card_words(top)}", Play(top, face_up=True), asks)


def _repairs(view: State) -> Iterator[Offer]:
    players, last = view.players, view.last
    mover = ask_seat("mover", "Whose turn is it?", players)
    piles = (Option(_pile(view, pile), [pile]) for pile in range(len(view.piles)))
    top = AskCards("cards", "What is on top?", fewest=1, most=1)
    asks = (AskChoice("piles", "Which pile?", tuple(piles)), top, mover)
    yield Offer("A pile has another top card", SetTable(view.mover), asks)
    yield Offer("It is another player's turn", SetTable(view.mover), (mover,))
    counts = ask_counts("face_down", "Face down", players, view.face_down)
    yield Offer("Count the face-down cards", SetTable(view.mover), (counts, mover))
    if last and was_moved(view, last.card):
        yield Offer("The last card was moved", Play(last.card), (_where(view, last.seat),))
    for seat in view.seats:
        if view.piles[seat] and not view.face_down[seat]:
            yield Offer(f"{players[seat]} has turned the stack over", TurnOver(seat))


def spec(library: Library) -> GameSpec[Settings, MongooseSession]:
    pitch = "Unload your cards on the others, and catch the plays they miss."
    return house_spec(
        library, Mongoose(), Settings, MongooseTable, _scene, pitch, rank=8, notes=LayoutNotes
    )
