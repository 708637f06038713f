"""What Egyptian Rat Slap shows and asks. A pattern is never pointed out before a slap."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from referee.core.cards import UNKNOWN, Card
from referee.core.game import Seat
from referee.games.rat_slap.rules import Action, Flip, Recount, Slap, State, Take
from scorekeeper.cards.indexed.commands import Attribute, Missed
from scorekeeper.session.asks import WHICH_CARD, ask_counts, ask_seat
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.wording import count

RatStep: TypeAlias = Step[State, Action]

_SHOWN = 4  # cards from the top, which is as deep as any pattern goes


def drawn(view: State) -> Iterator[Group]:
    pile = view.pile
    if len(pile) > _SHOWN and "first-card" in view.settings.patterns:
        yield Group("First card", pile[:1])
    note = count(len(pile) + view.burnt, "card") if pile else ""
    yield Group("The pile", pile[-_SHOWN:], note, fanned=True)


def scene(
    view: State, seat: Seat | None, steps: Sequence[RatStep], doubted: Collection[Card]
) -> Scene:
    guesses = dict.fromkeys(range(len(view.stacks)), "at a guess") if view.guessed else {}
    return Scene(
        replace(_status(view, steps, doubted), offers=tuple(_offers(view, seat))),
        tuple(drawn(view)),
        questions=tuple(_whose_hand(view, steps))[:1],
        repairs=tuple(_repairs(view, seat, steps)),
        notes=guesses | ({view.mover: f"owes {view.owed}"} if view.owed else {}),
    )


def since_the_top_card(steps: Sequence[RatStep]) -> Sequence[RatStep]:
    """Return the move that laid the top card, and the slaps on it. There must be a pile."""
    flips = (at for at in reversed(range(len(steps))) if isinstance(steps[at].move.action, Flip))
    return steps[next(flips) :]


def deciding_cards(before: State) -> tuple[Card, ...]:
    """Return the cards that could have made a slap good."""
    return (*before.pile[:1], *before.pile[-_SHOWN:])


def _status(view: State, steps: Sequence[RatStep], doubted: Collection[Card]) -> Panel:
    players = view.players
    if steps and isinstance(slap := steps[-1].move.action, Slap) and steps[-1].before.pile:
        return _verdict(steps[-1], slap, doubted)
    if view.winners is not None:
        return Panel("The game is over")
    if view.won_by is not None:
        return Panel(f"{players[view.won_by]} takes the pile", seat=view.won_by)
    if view.owed and view.creditor is not None:
        owing = f"{players[view.mover]} owes {count(view.owed, 'card')}"
        line = f"With no face card, {players[view.creditor]} takes the pile."
        return Panel(owing, (line,), seat=view.mover)
    return Panel(f"{players[view.mover]} to turn a card", seat=view.mover)


def _verdict(step: RatStep, slap: Slap, doubted: Collection[Card]) -> Panel:
    before, ruling = step.before, step.before.ruling
    players, places = before.players, tuple(range(len(ruling.cards)))
    if step.verdict.fouls and any(card in doubted for card in deciding_cards(before)):
        line = "One of these cards may have been misread."
        return Panel("Cannot tell yet", (line,), groups=(Group("", ruling.cards),))
    if step.verdict.fouls:
        costs = step.verdict.state.burnt > before.burnt and slap.seat is not None
        lines = (f"{players[slap.seat or 0]} puts one card under the pile.",) if costs else ()
        return Panel(
            "No slap",
            (ruling.reason, *lines),
            groups=(Group("", ruling.cards, faulty=places),),
            tone="bad",
        )
    if ruling.good is None and not slap.excused:
        return Panel("Cannot tell yet", (ruling.reason,), groups=(Group("", ruling.cards),))
    winner = step.verdict.state.won_by if before.slapped else slap.seat
    lines = (ruling.reason if ruling.good else "The table allowed it.",)
    title = "Good slap!" if winner is None else f"Good slap: {players[winner]} takes the pile"
    return Panel(title, lines, groups=(Group("", ruling.cards, marked=places),), tone="good")


def _offers(view: State, seat: Seat | None) -> Iterator[Offer]:
    players = view.players
    may_slap = bool(view.pile) and not view.slapped
    if seat is not None:
        yield Offer("Slap!", Slap(view.round, seat), weight="huge", enabled=may_slap)
    else:
        for one, name in enumerate(players):
            yield Offer(f"{name} slapped", Slap(view.round, one), seat=one, enabled=may_slap)
    yield Offer("Turn up a card", Flip(UNKNOWN), (WHICH_CARD,))
    if view.won_by is not None:
        yield Offer("The pile is taken", Take(), weight="primary")


def _repairs(view: State, seat: Seat | None, steps: Sequence[RatStep]) -> Iterator[Offer]:
    players = view.players
    if view.pile:
        missed = Missed(since_the_top_card(steps)[0].move.id, UNKNOWN)
        yield Offer("A card was missed under the top one", missed, (WHICH_CARD,))
    if view.pile and seat is None:
        yield Offer(
            "Somebody took the pile", Take(view.mover), (ask_seat("seat", "Who?", players),)
        )
    stacks = ask_counts("stacks", "With no pile out", players, view.stacks)
    starter = ask_seat("mover", "Who starts the next pile?", players)
    yield Offer("Count the stacks", Recount(view.stacks, view.mover), (stacks, starter))


def _whose_hand(view: State, steps: Sequence[RatStep]) -> Iterator[Panel]:
    """Ask who took each pile that went to nobody named, and who made a slap that costs a card."""
    for step in reversed(steps[0 if view.guessed else -1 :]):
        action, before = step.move.action, step.before
        if isinstance(action, Recount):
            return
        if isinstance(action, Slap) and action.seat is None and not before.slapped:
            costs = view.settings.wrong_slap_costs and step is steps[-1]
            matters = step.verdict.state.slapped or costs
            question, line = "Whose hand was it?", before.ruling.reason
        elif isinstance(action, Take) and action.seat is None and before.won_by is None:
            matters = True
            question, line = "Who took the pile?", "The camera saw nothing that wins it."
        else:
            continue
        if matters:
            names = enumerate(before.players)
            offers = (Offer(name, Attribute(step.move.id, s), seat=s) for s, name in names)
            yield Panel(question, (line,), tuple(offers))
