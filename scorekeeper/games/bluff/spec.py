"""Bluff at the table. A round's value is tapped in; the camera follows the rest."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import RANKS, Card, card_words, is_read, rank_words
from referee.core.game import Seat
from referee.games.bluff.rules import (
    MOST_AT_ONCE,
    Action,
    Bluff,
    Call,
    Claim,
    Flip,
    Lay,
    Outcome,
    Pass,
    Recount,
    Settings,
    State,
)
from scorekeeper.cards.indexed.commands import Attribute
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import HouseTable, Notes, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.scene import whose_move
from scorekeeper.cards.table import Told
from scorekeeper.games.bluff.laying import AmendLay, NameValue, waiting, with_cards_laid
from scorekeeper.layouts import shown
from scorekeeper.library import Library
from scorekeeper.session.asks import WHICH_CARD, AskChoice, Option, ask_counts, ask_number, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Step
from scorekeeper.session.scene import Group, Offer, Panel, Row, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.session.watching import Unclear
from scorekeeper.wording import count
from vision.cards.seen import Look

BluffSession: TypeAlias = GameSession[State, Action, Notes, "BluffTable"]


class BluffTable(HouseTable[State, Action, State, Notes]):
    sees_backs = True

    def is_unowned(self, step: Step[State, Action]) -> bool:
        return isinstance(lay := step.move.action, Lay) and lay.guessed

    def with_author(self, action: Action, seat: Seat) -> Action | None:
        if isinstance(action, Lay):
            return replace(action, seat=seat, guessed=False)
        return super().with_author(action, seat)

    @property
    def expects_cards(self) -> bool:
        return self.log.state.claim is not None

    def told(self, before: State, action: Action, after: State) -> Told | None:
        outcome = after.outcome
        match action:
            case Lay(seat) if after.claim:
                return seat, f"claimed {_claimed(after.claim)}"
            case Pass(seat):
                return (None, _taking(after, outcome)) if outcome else (seat, "passed")
            case Flip(card) if outcome:
                flipped = card_words(card) if is_read(card) else "a card"
                verdict = "true" if outcome.taker == outcome.caller else "a bluff"
                return outcome.caller, f"flipped {flipped}: {verdict}. {_taking(after, outcome)}"
            case Call() | Flip():
                return after.caller, "called bluff"
        return None, "The cards were counted."

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return step.verdict.state.outcome is not None

    def cards_shown(self, action: Action) -> tuple[Card, ...]:
        return (
            () if isinstance(action, Flip) and action.bluff is not None else self.cards_in(action)
        )

    def drawn(self, view: State) -> Iterator[Group]:
        if (outcome := view.outcome) and is_read(outcome.card):
            card, true = (outcome.card,), outcome.taker == outcome.caller
            flipped = Group("Flipped", card, f"claimed: {_claimed(outcome.claim)}")
            yield replace(flipped, marked=(0,)) if true else replace(flipped, faulty=(0,))
        else:
            note = f"on top: {_claimed(view.claim)}" if view.claim else ""
            yield Group("The pile", note=note, face_down=view.pile)

    def acted(self, action: Action) -> BluffSession:
        is_word = isinstance(action, Flip)
        return shown.settled(self.session, action) if is_word else super().acted(action)

    def saw(self, look: Look) -> BluffSession:
        state = self.log.state
        faces = shown.turned_up(self.session, look, due=state.caller is not None)
        if state.claim is None or not faces:
            return with_cards_laid(self.session, look)
        if len(faces) > 1:
            raise Unclear("Only one card decides: leave that one face up, or tap the answer.")
        last, before = self.log.steps[-1], self.session
        if shown.awaits_word(self.session, last):  # It has been laid again, for a better look.
            before = self.session.logged("the unread card", Edit(last.move.id))
        caller = before.log.state.caller
        if caller is None and (flipper := self.sides.seat_at(faces[0].side)) != state.claim.seat:
            caller = flipper
        return with_seen(before, [Flip(card_of(faces[0]), seat=caller)], look, faces)


def _scene(session: BluffSession, view: State, seat: Seat | None) -> Scene:
    players = view.players
    counts = (
        ask_counts("hands", "Cards in hand", players, view.hands),
        ask_number("pile", "How many are in the pile?", range(53) if view.claim else [0]),
        ask_seat("mover", "Whose turn is it?", players),
    )
    return Scene(
        replace(_status(view), offers=tuple(_offers(view)), footer=tuple(_counted(session))),
        tuple(session.table.drawn(view)),
        questions=(
            *_which_value(session, view),
            *whose_move(session, "Who laid those cards?", AmendLay),
            *_who_called(session, view),
        ),
        repairs=(
            *(_shortcuts(view) if seat is None else ()),
            Offer("Count the cards", Recount(view.hands, view.pile, view.mover), counts),
        ),
        notes={one: count(held, "card") for one, held in enumerate(view.hands)},
    )


def _ask_value(view: State) -> AskChoice:
    values = (Option(RANKS[rank - 1], rank) for rank in view.settings.ranks)
    return AskChoice("rank", "Of which value?", tuple(values))


def _which_value(session: BluffSession, view: State) -> Iterator[Panel]:
    for look in waiting(session)[:1]:
        laid = f"{view.players[view.mover]} laid {count(len(look.laid_down), 'card')}"
        values = (Offer(RANKS[rank - 1], NameValue(rank)) for rank in view.settings.ranks)
        yield Panel(f"{laid}. Of which value?", offers=tuple(values))


def _counted(session: BluffSession) -> Iterator[Row]:
    """Yield the camera's count of the last cards, which a neat stack would make too low."""
    for move in (step.move for step in session.log.steps[-1:] if step.move.evidence is not None):
        if isinstance(lay := move.action, Lay):
            counts = (
                Offer(str(n), AmendLay(move.id, count=n), weight="small", pressed=n == lay.count)
                for n in range(1, MOST_AT_ONCE + 1)
            )
            yield Row("The camera counted", tuple(counts))


def _who_called(session: BluffSession, view: State) -> Iterator[Panel]:
    """Ask who called a true claim, since the camera only assumes that the next player did."""
    if (outcome := view.outcome) is None or outcome.caller is None:
        return
    move, players = session.log.steps[-1].move, view.players
    others = [s for s in range(len(players)) if s not in (outcome.caller, outcome.claim.seat)]
    assumed = isinstance(move.action, Flip) and move.action.seat is None
    if assumed and others and outcome.taker == outcome.caller:
        offers = (Offer(f"{players[s]} called", Attribute(move.id, s), seat=s) for s in others)
        yield Panel(f"Was it not {players[outcome.caller]} who called?", offers=tuple(offers))


def _claimed(claim: Claim) -> str:
    words = ("one", "two", "three", "four")
    if claim.count > len(words):
        return f"{claim.count} cards as {rank_words(claim.rank)}s"
    number = words[claim.count - 1]
    return f"{number} {rank_words(claim.rank)}{'s' if claim.count > 1 else ''}"


def _taking(view: State, outcome: Outcome) -> str:
    if outcome.taker is None:
        return "All passed, so the pile is cleared."
    return f"{view.players[outcome.taker]} takes {count(outcome.pile, 'card')}."


def _status(view: State) -> Panel:
    players, claim, outcome = view.players, view.claim, view.outcome
    mover = players[view.mover]
    if outcome and outcome.taker is not None:
        true = outcome.taker == outcome.caller
        title = f"{'True' if true else 'A bluff'}! {_taking(view, outcome)}"
        return Panel(title, () if view.winners else (f"{mover} leads.",), seat=outcome.taker)
    if view.winners is not None:
        return Panel("The game was ended" if all(view.hands) else "The last cards went uncalled")
    if claim is None:
        return Panel(
            f"{mover} leads", (_taking(view, outcome),) if outcome else (), seat=view.mover
        )
    said = f"{players[claim.seat]} claims {_claimed(claim)}"
    lines = (f"{said}." if view.hands[claim.seat] else f"{said}, and wins if that stands.",)
    if view.caller is not None:
        return Panel(f"{mover} calls bluff", (*lines, "Flip one of them."), seat=view.mover)
    return Panel(f"{mover}'s turn", lines, seat=view.mover)


def _offers(view: State) -> Iterator[Offer]:
    mover, claim = view.mover, view.claim
    if claim and view.caller is not None:
        value = rank_words(claim.rank)
        value = f"{'an' if value in ('ace', '8') else 'a'} {value}"
        yield Offer(f"It is {value}", Flip(bluff=False, seat=mover), weight="primary")
        yield Offer("It is a bluff", Flip(bluff=True, seat=mover), weight="primary")
        yield Offer("Name the card", Flip(seat=mover), (WHICH_CARD,), "small")
        return
    for number in range(1, min(MOST_AT_ONCE, view.hands[mover]) + 1):
        verb, asks = ("Add", ()) if claim else ("Lay", (_ask_value(view),))
        yield Offer(f"{verb} {number}", Lay(mover, number), asks)
    if claim:
        yield Offer("Pass", Pass(mover))
    if claim and claim.seat != mover:
        yield Offer("Call bluff", Call(mover), weight="primary")


def _shortcuts(view: State) -> Iterator[Offer]:
    """Yield the buttons for when play has run ahead of the taps."""
    players, claim = view.players, view.claim
    laid = ask_seat("seat", "Who?", players), ask_number("count", "How many?", range(1, 9))
    yield Offer(
        "Another player laid", Lay(view.mover, 1), laid if claim else (*laid, _ask_value(view))
    )
    if claim:
        others = (seat for seat in range(len(players)) if seat != claim.seat)
        who = ask_seat("seat", "Who?", players, others)
        yield Offer("Another player called", Call(view.mover), (who,))
        yield Offer("Everyone passed", Pass(claim.seat))


def spec(library: Library) -> GameSpec[Settings, BluffSession]:
    pitch = "Lay cards face down, and lie about them if you dare."
    house = house_spec(library, Bluff(), Settings, BluffTable, _scene, pitch, rank=9)
    return replace(house, commands=(*house.commands, NameValue, AmendLay))
