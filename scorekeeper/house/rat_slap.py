"""Egyptian Rat Slap at the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from referee.game import Seat
from referee.house.cards import UNKNOWN, Card, card_words
from referee.house.rat_slap import RAT_SLAP, Action, Flip, Recount, Settings, Slap, State, Take
from scorekeeper.house import rat_slap_demo
from scorekeeper.house.commands import Attribute, Missed
from scorekeeper.house.evidence import card_of
from scorekeeper.house.kit import HouseKit
from scorekeeper.house.pile import pile_change
from scorekeeper.house.scene import AskCard, AskCounts, Group, Offer, Panel, Scene, ask_seat
from scorekeeper.house.sitting import HouseSitting, Notes, Told
from scorekeeper.house.slap_watcher import SlapWatcher
from scorekeeper.log import Edit, Step
from scorekeeper.shelf import Shelf
from scorekeeper.table import Table
from scorekeeper.wording import count
from vision.faces.seen import Look

RatStep: TypeAlias = Step[State, Action]

_SHOWN = 4  # cards from the top, which is as deep as any pattern goes
_WHICH = (AskCard("card", "Which card?"),)


@dataclass(frozen=True)
class RatSlapSitting(HouseSitting[State, Action, State, Notes]):
    racing = (Slap,)

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Flip(card):
                pays = before.won_by is None or action.on_old_pile
                return before.mover if pays else before.won_by, f"turned up {card_words(card)}"
            case Slap(_, seat) if not before.slapped:
                good = True if action.excused else before.ruling.good
                how = {True: "won the slap", False: "slapped wrongly", None: "slapped"}[good]
                return _by(seat, how)
            case Take(seat):
                cards = count(len(before.pile) + before.burnt, "card")
                unnamed = seat is None and (before.won_by is None or before.guessed)
                return _by(None if unnamed else after.mover, f"took {cards}")
            case Recount():
                return None, "The stacks were counted."
        return None

    def drawn(self, view: State) -> Iterator[Group]:
        pile = view.pile
        if len(pile) > _SHOWN and "first-card" in view.settings.patterns:
            yield Group("First card", pile[:1])
        note = count(len(pile) + view.burnt, "card") if pile else ""
        yield Group("The pile", pile[-_SHOWN:], note, fanned=True)

    def scene(self, view: State, seat: Seat | None) -> Scene:
        players = view.settings.players
        recount = Offer(
            "Count the stacks",
            Recount(view.stacks, view.mover),
            (
                AskCounts(
                    "stacks", "With no pile out", tuple(zip(players, view.stacks, strict=True))
                ),
                ask_seat("mover", "Who starts the next pile?", players),
            ),
        )
        under = [
            Offer("A card was missed under the top one", Missed(step.move.id, UNKNOWN), _WHICH)
            for step in self._this_pile()[::-1]
            if isinstance(step.move.action, Flip)
        ]
        return Scene(
            replace(self._news(view), offers=tuple(_offers(view, seat))),
            tuple(self.drawn(view)),
            questions=tuple(self._whose_hand())[:1],
            repairs=(*under[:1], recount),
            notes={view.mover: f"owes {view.owed}"} if view.owed else {},
        )

    def acted(self, action: Action) -> Self:
        """A tap just after the camera's slap says whose hand that was."""
        last = self.log.steps[-1].move if self.log.steps else None
        if isinstance(action, Slap) and last and last.action == Slap(action.round):
            return self.logged("the slap", Edit(last.id, (replace(last, action=action),)))
        return super().acted(action)

    def is_spoken(self, step: RatStep) -> bool:
        return not isinstance(step.move.action, Flip)

    def missed(self, step: RatStep, card: Card) -> Flip:
        return Flip(card, on_old_pile=bool(step.before.pile) and step.before.won_by is not None)

    def saw(self, look: Look) -> Self:
        change, after = pile_change(look, self.log.state.pile), self
        if change.lifted:
            return self._without_top()
        if change.swept:
            after = self._swept()
        for face in change.landed:
            if not after.is_over:
                flip = Flip(card_of(face), on_old_pile=len(change.showing) > 1)
                after = after.seen([flip], look, change.showing)
        return after

    def hand_fell(self, look: Look) -> Self:
        """`look` is of the pile just before the hand came down on it."""
        state = self.log.state
        collecting = state.won_by is not None and (state.slapped or not state.ruling.good)
        if self.is_over or not state.pile or collecting or _is_cameras_slap(self.log.steps[-1]):
            return self
        return self.seen([Slap(state.round)], look, pile_change(look, state.pile).showing)

    def card_under_hand(self) -> Self:
        """The hand was laying the latest card, or else slapped it before it could be read."""
        if len(self.log.steps) < 2 or not _is_cameras_slap(slap := self.log.steps[-2]):
            return self
        log = self.logged("the hand that laid a card", Edit(slap.move.id)).log
        if log.state.ruling.good and not slap.before.ruling.good:
            again = log.appending(slap.move.action, evidence=log.steps[-1].move.evidence)
            log = log.with_last_extended(again)
        return replace(self, log=log)

    def _swept(self) -> Self:
        state, after = self.log.state, self
        if state.ruling.good and state.won_by is None:
            after = self.after("the slap", Slap(state.round))
        return after if after.is_over else after.after("taking the pile", Take())

    def _without_top(self) -> Self:
        flips = [step for step in self._this_pile() if isinstance(step.move.action, Flip)]
        return self.logged("taking a card back", Edit(flips[-1].move.id))

    def _this_pile(self) -> list[RatStep]:
        round = self.log.state.round
        recent = self.log.steps[-2 * len(self.log.state.pile) - 4 :]
        return [step for step in recent if step.verdict.state.round == round]

    def _news(self, view: State) -> Panel:
        """A pattern is never pointed out before someone has slapped."""
        players, last = view.settings.players, self.log.steps[-1] if self.log.steps else None
        if last and isinstance(slap := last.move.action, Slap):
            return _verdict(last, slap)
        if view.won_by is not None:
            return Panel(f"{players[view.won_by]} takes the pile", seat=view.won_by)
        if view.owed and view.creditor is not None:
            owing = f"{players[view.mover]} owes {count(view.owed, 'card')}"
            return Panel(
                owing,
                (f"With no face card, {players[view.creditor]} takes the pile.",),
                seat=view.mover,
            )
        return Panel(f"{players[view.mover]} to turn a card", seat=view.mover)

    def _whose_hand(self) -> Iterator[Panel]:
        """Of every pile that went to nobody named, and of a wrong slap if it costs a card."""
        state = self.log.state
        for step in reversed(self.log.steps[0 if state.guessed else -1 :]):
            action, before = step.move.action, step.before
            if isinstance(action, Recount):
                return
            if isinstance(action, Slap) and action.seat is None and not before.slapped:
                costs = state.settings.wrong_slap_costs and step is self.log.steps[-1]
                matters = step.verdict.state.slapped or costs
                question, line = "Whose hand was it?", before.ruling.reason
            elif isinstance(action, Take) and action.seat is None and before.won_by is None:
                matters = True
                question, line = "Who took the pile?", "The camera saw nothing that wins it."
            else:
                continue
            if matters:
                names = enumerate(before.settings.players)
                offers = (Offer(name, Attribute(step.move.id, s), seat=s) for s, name in names)
                yield Panel(question, (line,), tuple(offers))


def _is_cameras_slap(step: RatStep) -> bool:
    return isinstance(step.move.action, Slap) and step.move.evidence is not None


def _by(seat: Seat | None, words: str) -> Told:
    return (None, f"Somebody {words}.") if seat is None else (seat, words)


def _verdict(step: RatStep, slap: Slap) -> Panel:
    before, ruling = step.before, step.before.ruling
    players, places = before.settings.players, tuple(range(len(ruling.cards)))
    if step.verdict.fouls:
        costs = step.verdict.state.burnt > before.burnt and slap.seat is not None
        lines = (f"{players[slap.seat or 0]} puts one card under the pile.",) if costs else ()
        return Panel("No slap", (ruling.reason, *lines), groups=(Group("", ruling.cards, faulty=places),), tone="bad")
    if ruling.good is None and not slap.excused:
        return Panel("Cannot tell yet", (ruling.reason,), groups=(Group("", ruling.cards),))
    winner = step.verdict.state.won_by if before.slapped else slap.seat
    lines = (ruling.reason if ruling.good else "The table allowed it.",)
    title = "Good slap!" if winner is None else f"Good slap: {players[winner]} takes the pile"
    return Panel(title, lines, groups=(Group("", ruling.cards, marked=places),), tone="good")


def _offers(view: State, seat: Seat | None) -> Iterator[Offer]:
    players = view.settings.players
    if view.won_by is not None:
        yield Offer("The pile is taken", Take(), weight="primary")
    yield Offer("Turn up a card", Flip(UNKNOWN), _WHICH)
    if view.pile and not view.slapped:
        if seat is not None:
            yield Offer("Slap!", Slap(view.round, seat), weight="huge")
        else:
            for one, name in enumerate(players):
                yield Offer(f"{name} slapped", Slap(view.round, one), seat=one)


class RatSlapKit(HouseKit[Settings, RatSlapSitting]):
    game, settings, sitting = RAT_SLAP, Settings, RatSlapSitting
    pitch = "Turn up cards fast, and slap the pairs first."

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.demo = lambda: (Settings(rat_slap_demo.PLAYERS), rat_slap_demo.frames())

    def watcher(self, table: Table) -> SlapWatcher:
        return SlapWatcher(table, self.reader)
