"""Spoons at the table, with real ones or with phones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import rank, rank_words
from referee.core.game import Seat
from referee.games.spoons.rules import (
    HAND,
    Action,
    Grab,
    Out,
    Round,
    Settings,
    Show,
    Spoons,
    State,
    four_of_a_kind,
)
from scorekeeper.cards.indexed.evidence import card_of
from scorekeeper.cards.indexed.pieces import HouseTable, Notes, with_seen
from scorekeeper.cards.indexed.spec import house_spec
from scorekeeper.cards.table import Told
from scorekeeper.layouts import shown
from scorekeeper.library import Library
from scorekeeper.session.asks import AskCards, ask_seat
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.session.spec import GameSpec
from scorekeeper.wording import count
from vision.cards.seen import Face, Look

_WHICH = (AskCards("cards", "Which four?", fewest=HAND, most=HAND),)


SpoonsSession: TypeAlias = GameSession[State, Action, Notes, "SpoonsTable"]


class SpoonsTable(HouseTable[State, Action, State, Notes]):
    racing = (Grab,)

    @property
    def expects_cards(self) -> bool:
        return not self.log.state.now.shown

    def told(self, before: State, action: Action, after: State) -> Told | None:
        ended = len(after.past) > len(before.past)
        round = after.past[-1] if ended else after.now
        then = f". {_who_is_out(after)}" if ended else ""
        match action:
            case Grab(seat):
                return seat, f"grabbed {'a' if before.now.grabbed else 'the first'} spoon{then}"
            case Show():
                return None, f"{_verdict(round)}{then or '.'}"
            case Out(seat):
                return seat, "is out"
        return None

    def is_spoken(self, step: Step[State, Action]) -> bool:
        """Speak only the end of a round, since a spoon may be taken on the quiet."""
        return step.verdict.state.past != step.before.past

    def drawn(self, view: State) -> Iterator[Group]:
        round = view.on_show
        if round.shown:
            four, places = _is_four(round), tuple(range(HAND))
            marked, faulty = places if four else (), places if four is False else ()
            label = f"Round {round.number}"
            yield Group(label, round.shown, fanned=True, marked=marked, faulty=faulty)

    def acted(self, action: Action) -> SpoonsSession:
        is_word = isinstance(action, Show)
        return (
            shown.settled(self.session, action, _awaits_word) if is_word else super().acted(action)
        )

    def saw(self, look: Look) -> SpoonsSession:
        """Log any four of a kind in view, since other hands are dropped face up in the scramble."""
        after = _without_stale_four(self.session, look)
        state = after.log.state
        settled = state.now.four and (state.now.grabbed or _shows(look, state.now))
        new = [face for face in look.landed if face.guess not in self.notes.lying]
        if not new or settled or not (faces := _hand_shown(look.faces, new)):
            return after
        cards = tuple(map(card_of, faces))
        laid_out = state.now.grabbed or all(face.whole for face in faces)
        if not (laid_out or four_of_a_kind(cards)):
            return after  # It may be a hand that is still held.
        return with_seen(after, [Show(cards, stray=True)], look, faces)


def _scene(session: SpoonsSession, view: State, seat: Seat | None) -> Scene:
    players, now = view.players, view.now
    notes = {one: "out" for one in range(len(players)) if one not in view.playing}
    who = ask_seat("seat", "Who?", players, view.playing)
    out = Offer("Say who is out", Out(view.playing[0], now.number), (who,))
    hands = (Group(players[one], seat=one, face_down=HAND) for one in view.playing)
    return Scene(
        replace(_status(view), offers=tuple(_offers(view, seat))),
        tuple(session.table.drawn(view)) or tuple(hands),
        repairs=(out,) if view.settings.phones and seat is None else (),
        notes=notes | dict.fromkeys(now.grabbed, "has a spoon"),
    )


def _without_stale_four(session: SpoonsSession, look: Look) -> SpoonsSession:
    """Withdraw a four that is cleared away before any grab: it was the last round's."""
    state = session.log.state
    unclaimed = state.settings.phones and state.now.four and not state.now.grabbed
    if not unclaimed or _shows(look, state.now):
        return session
    return session.logged("clearing the cards away", Edit(session.log.steps[-1].move.id))


def _awaits_word(session: SpoonsSession, step: Step[State, Action]) -> bool:
    now = step.verdict.state.now
    return bool(now.shown) and now.four is None


def _shows(look: Look, round: Round) -> bool:
    return any(face.guess in round.shown for face in look.faces)


def _hand_shown(faces: Sequence[Face], new: Sequence[Face]) -> Sequence[Face]:
    for one in (face for face in new if face.sure):
        alike = [face for face in faces if face.sure and rank(face.guess) == rank(one.guess)]
        if len(alike) >= HAND:
            return alike[:HAND]
    unsure = sum(not face.sure for face in faces)  # Several may well be backs.
    return faces if len(faces) == HAND and unsure <= 1 else ()


def _is_four(round: Round) -> bool | None:
    return four_of_a_kind(round.shown) if round.four is None else round.four


def _verdict(round: Round) -> str:
    if round.four and four_of_a_kind(round.shown):
        return f"Four {rank_words(rank(round.shown[0]))}s"
    words = {True: "Four of a kind", False: "Not four of a kind", None: "Four cards were shown"}
    return words[_is_four(round)]


def _who_is_out(view: State) -> str:
    last = view.past[-1]
    name = "Nobody" if last.out is None else view.players[last.out]
    false_grab = last.four is False and last.grabbed[:1] == (last.out,)
    return f"{name} is out for a false grab." if false_grab else f"{name} is out."


def _status(view: State) -> Panel:
    players, now, phones = view.players, view.now, view.settings.phones
    if view.winners is not None:
        return Panel(_who_is_out(view) if len(view.playing) == 1 else "The game was ended")
    if not view.spoons:
        last = next(players[seat] for seat in view.playing if seat not in now.grabbed)
        first, line = now.grabbed[0], f"If they are four of a kind, {last} is out."
        return Panel(f"{players[first]} shows four cards", (line,), seat=first)
    if _is_four(now) is not None and not phones:
        line = "Whoever has no spoon is out." if now.four else "Whoever grabbed first is out."
        return Panel(_verdict(now), (line,), tone="good" if now.four else "bad")
    dealing = f"Round {now.number}: {players[now.dealer]} deals four cards each."
    lines = (_who_is_out(view), dealing) if view.past else (dealing,)
    return Panel(count(view.spoons, "spoon"), lines)


def _offers(view: State, seat: Seat | None) -> Iterator[Offer]:
    players, now = view.players, view.now
    if not view.settings.phones:
        for one in view.playing:
            yield Offer(f"{players[one]} is out", Out(one, now.number), seat=one)
    elif view.spoons and seat is not None:
        yield Offer("Grab a spoon", Grab(seat, now.number), weight="huge")
    elif view.spoons:
        for one in view.playing:
            grab = Grab(one, now.number)
            yield Offer(f"{players[one]} grabs", grab, seat=one, pressed=one in now.grabbed)
    judging = now.grabbed and not now.four
    if judging and _is_four(now) is False:
        yield Offer(f"Those are {players[now.grabbed[0]]}'s", Show(now.shown), weight="primary")
    if judging:
        yield Offer("Four of a kind", Show(four=True), weight="primary")
        yield Offer("Not four of a kind", Show(four=False))
    if judging or not view.settings.phones:
        yield Offer("Check the four", Show(four=True), _WHICH, "small")


def spec(library: Library) -> GameSpec[Settings, SpoonsSession]:
    pitch = "Collect four of a kind, and never be the one without a spoon."
    return house_spec(
        library,
        Spoons(),
        Settings,
        SpoonsTable,
        _scene,
        pitch,
        rank=10,
        extras="spoons, or a phone each",
    )
