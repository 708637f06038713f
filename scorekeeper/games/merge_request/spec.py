"""Merge Request at the table."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.games.merge_request.rules import (
    BASES,
    RISES,
    Action,
    EndTurn,
    MergeRequest,
    Play,
    SetTable,
    Settings,
    State,
    Stuck,
    TakeBack,
)
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import PUT_IN_LINE, HouseTable, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.layouts.piles import Layout, LayoutNotes
from scorekeeper.library import Library
from scorekeeper.session.asks import WHICH_CARD, AskCards, ask_counts, ask_number, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene, Weight
from scorekeeper.session.sides import in_turn
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count
from vision.cards.seen import Face, Look

_NAMES = ("Up 1", "Up 2", "Down 1", "Down 2")
_SHOWN = 2
_BASES_LEFT = 2  # uncovered, when the first cards are seen


MergeRequestSession: TypeAlias = GameSession[State, Action, LayoutNotes, "MergeRequestTable"]


class MergeRequestTable(HouseTable[State, Action, State, LayoutNotes]):
    sees_backs = True

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Play(card, pile):
                verb = "moved" if card == before.last != UNKNOWN else "played"
                way = "a rising" if RISES[pile] else "a falling"
                seat = (after.before or before).mover
                return seat, f"{verb} {card_words(card)} onto {way} pile"
            case TakeBack() if before.last:
                return after.mover, f"took back {card_words(before.last)}"
            case EndTurn():
                return before.mover, "ended the turn"
            case Stuck():
                return before.mover, f"was stuck, with {count(before.left, 'card')} to go"
            case SetTable():
                return PUT_IN_LINE
        return None

    def cards_judged(self, step: Step[State, Action]) -> Iterable[Card]:
        action = step.move.action
        return step.verdict.state.piles[action.pile][-2:] if isinstance(action, Play) else ()

    def drawn(self, view: State) -> Iterator[Group]:
        for name, pile in zip(_NAMES, view.piles, strict=True):
            shown = pile[-1:] if pile[-1] in BASES else pile[-_SHOWN:]
            yield Group(name, shown, fanned=True)

    def is_spoken(self, step: Step[State, Action]) -> bool:
        return not isinstance(step.move.action, Play)

    def missed(self, step: Step[State, Action], card: Card) -> Play | None:
        action = step.move.action
        return Play(card, action.pile) if isinstance(action, Play) else None

    def saw(self, look: Look) -> MergeRequestSession:
        state, after, laid = self.log.state, self.session, {}
        bases = {face.guess for face in look.faces if face.sure and face.whole} & {*BASES}
        # Until the first card, the table may still be being cleared, or set out.
        opening = state.left == state.settings.to_play
        setting_out = opening and len(bases) < _BASES_LEFT
        afresh = opening and look.time is not None
        layout = Layout.of(
            look, state.piles, _forgetting(self.notes, bases) if afresh else self.notes
        )
        if _was_taken_back(layout, state):
            after = with_seen(after, [TakeBack()], look, ())
        for back in look.drawn_from:
            if _may_end_turn(after) and _player(after, back) == after.log.state.mover:
                after = with_seen(after, [EndTurn()], look, [back], back)
        for face in () if setting_out else layout.arrivals:
            pile = layout.pile_near(face)
            if pile is None or face.guess in state.piles[pile] or after.is_over:
                continue
            shown = {*layout.faces_on(pile), face}
            actions = _by_arm(after, Play(card_of(face), pile), face)
            after, laid[pile] = with_seen(after, actions, look, [*shown], face), face
        places = layout.places_after(after.log.state.piles, laid)
        return replace(after, notes=replace(after.notes, places=places))


def _may_end_turn(session: MergeRequestSession) -> bool:
    return bool(session.log.state.played) and not (session.log.state.owed or session.is_over)


def _player(session: MergeRequestSession, moved: Face) -> Seat:
    state = session.log.state
    holders = [seat for seat, held in enumerate(state.hands) if held or seat == state.mover]
    return session.table.sides.first_of(in_turn(holders, state.mover), moved.side)


def _by_arm(session: MergeRequestSession, play: Play, face: Face) -> list[Action]:
    """Return the play. Another player's arm shows that the mover's turn is over."""
    state, seat = session.log.state, _player(session, face)
    if seat == state.mover or play.card == state.last or not _may_end_turn(session):
        return [play]
    return [EndTurn(), replace(play, author=seat)]


def _scene(session: MergeRequestSession, view: State, seat: Seat | None) -> Scene:
    piles = (
        replace(group, offers=(Offer("Play here", Play(UNKNOWN, pile), (WHICH_CARD,)),))
        for pile, group in enumerate(session.table.drawn(view))
    )
    return Scene(
        replace(_status(view), offers=tuple(_offers(view))),
        (*piles, Group("Draw pile", face_down=view.stock)),
        questions=tuple(_unfound(session, view)),
        repairs=tuple(_repairs(view)),
        notes={one: count(held, "card") for one, held in enumerate(view.hands)},
    )


def _unfound(session: MergeRequestSession, view: State) -> Iterator[Panel]:
    places = session.notes.places
    if any(places) and not all(places):
        tops = (pile[-1] for pile, place in zip(view.piles, places, strict=True) if not place)
        line = "Move it into view, or tap in what is played there."
        yield Panel(
            f"Where is {card_words(next(tops))}?",
            (f"The camera cannot find that pile. {line}",),
        )


def _forgetting(notes: LayoutNotes, bases: Collection[Card]) -> LayoutNotes:
    places = zip(BASES, notes.places, strict=False)
    return replace(notes, places=tuple(None if base in bases else at for base, at in places))


def _was_taken_back(layout: Layout, state: State) -> bool:
    """Return whether the last card has left its pile, and has not gone to another."""
    if state.before is None or any(face.guess == state.last for face in layout.look.faces):
        return False
    return any(
        now[-1] != then[-1] == layout.uncovered(pile) and layout.top_has_left(pile)
        for pile, (then, now) in enumerate(zip(state.before.piles, state.piles, strict=True))
    )


def _status(view: State) -> Panel:
    name, left = view.players[view.mover], count(view.left, "card")
    if view.winners:
        played = f"All {view.settings.to_play} cards are played."
        return Panel("Merged! Everybody wins", (played,), tone="good")
    if view.winners is not None:
        why = f"{left} left unplayed." if view.left else "Every card is down, but a foul stands."
        return Panel("The merge failed", (why,), tone="bad")
    lines = [f"{left} to go."]
    if view.failures:
        lines.append("A foul stands in the way of a win. Take it back, undo it or vote it down.")
    if not view.owed:
        return Panel(f"{name} may play on, or end the turn", tuple(lines), seat=view.mover)
    owed = count(view.owed, "more card" if view.played else "card")
    return Panel(f"{name} must play {owed}", tuple(lines), seat=view.mover)


def _offers(view: State) -> Iterator[Offer]:
    weight: Weight = "plain" if view.owed or not view.played else "primary"
    yield Offer("End turn", EndTurn(), weight=weight, enabled=bool(view.played))
    if view.owed or not view.left:
        yield Offer("Stuck", Stuck(), confirm="Can no card be played? That ends the game.")
    if view.before and view.last and view.failures > view.before.failures:
        yield Offer(f"Take back {card_words(view.last)}", TakeBack())


def _repairs(view: State) -> Iterator[Offer]:
    players, held = view.players, view.hands[view.mover]
    if held:
        unseen = ask_number(
            "unseen", "How many of this turn's cards were missed?", range(1, held + 1)
        )
        yield Offer("End the turn, counting missed cards", EndTurn(1), (unseen,))
    mover = ask_seat("mover", "Whose turn is it?", players)
    tops = AskCards("cards", "The top cards, in the order shown here", fewest=4, most=4)
    yield Offer("Set the top cards", SetTable(view.mover), (tops, mover))
    labels, counts = (*players, "Draw pile"), (*view.hands, view.stock)
    counting = ask_counts("counts", "As a turn begins", labels, counts)
    yield Offer("Count the cards", SetTable(view.mover), (counting, mover))


def spec(library: Library) -> GameSpec[Settings, MergeRequestSession]:
    pitch = "Play out the deck together, on two rising and two falling piles."
    return house_spec(
        library,
        MergeRequest(),
        Settings,
        MergeRequestTable,
        _scene,
        pitch,
        rank=15,
        notes=LayoutNotes,
    )
