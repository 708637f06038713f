"""What Peace shows and offers: the cards turned, their counts, and who takes them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

from referee.core.game import Seat
from referee.core.picture_cards import UNKNOWN, UNSEEN, is_read
from referee.games.peace.state import FACE_DOWN_IN_A_TIE, Showdown
from scorekeeper.cards.commands import Finish, LetResultStand
from scorekeeper.decks.deck import MOST_PEOPLE
from scorekeeper.games.peace.commands import (
    ChallengeCount,
    CountPeople,
    CountStacks,
    SwapOwners,
    TurnCard,
)
from scorekeeper.games.peace.table import PeaceSession, PeaceStep, people
from scorekeeper.session.asks import AskCard, AskChoice, AskNumber, Option, ask_counts
from scorekeeper.session.scene import Group, Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import count, listed


def scene(session: PeaceSession, viewer: Viewer) -> Scene:
    state, stacks, turn = session.log.state, session.standing.scores or (), session.table.last_turn
    players, showdown = state.settings.players, state.showdowns[-1] if turn else None
    notes = {
        seat: "cards, and in the tie" if seat in state.tied else "cards" if held else "is out"
        for seat, held in enumerate(stacks)
    }
    if turn and showdown and not session.table.tapped:
        table = tuple(_turned(session, turn, showdown))
    else:
        table = tuple(_due(session, seat, stacks[seat]) for seat in state.due)
    if session.is_over:
        return Scene(Panel(""), table, notes=notes)
    offers = [
        _turning(session, seat, f"{players[seat]}'s card" if viewer.is_host else "Tap in my card")
        for seat in state.due
    ]
    counts = ask_counts("stacks", "Count the stacks, with the cards won", players, stacks)
    repairs = (
        *(_round_repairs(session, turn, showdown, viewer) if turn and showdown else ()),
        Offer("Count the stacks", CountStacks((), state.tied), (counts,), "link"),
    )
    title = _headline(session, showdown)
    now = Panel(
        title,
        offers=tuple(offers),
        seat=showdown.taker if showdown else None,
        rows=tuple(_remarks(session, turn, showdown)),
        footer=(Row(offers=repairs),),
    )
    tie = f" {FACE_DOWN_IN_A_TIE} cards down, and turn another."
    prompt = title + (tie if state.tied else ".") if turn in session.log.steps[-1:] else ""
    return Scene(now, table, notes=notes, prompt=prompt)


def doubt(session: PeaceSession, viewer: Viewer) -> Panel:
    step = session.log.steps[-1]
    if is_read(*session.table.cards_in(step.move.action)):
        why = "A picture has no count yet: give it one under “A count is wrong”."
    else:
        why = "A picture is unknown: tap the card to say what it is."
    repairs = _round_repairs(session, step, session.log.state.showdowns[-1], viewer)
    nobody = Offer("It shows nobody", LetResultStand(), weight="small")
    return Panel("How many people is that?", (why,), (nobody,), footer=(Row(offers=(*repairs,)),))


def _headline(session: PeaceSession, showdown: Showdown | None) -> str:
    state = session.log.state
    players = state.settings.players
    if state.tied:
        return f"{listed(players[seat] for seat in state.tied)} tie!"
    if showdown is None:
        deal = f"Deal {count(state.settings.each, 'card')} each, and turn one"
        return "Turn your cards" if session.log.steps else deal
    who = "The others play for" if showdown.taker is None else f"{players[showdown.taker]} takes"
    return f"{who} {count(showdown.pot, 'card')}"


def _turned(session: PeaceSession, turn: PeaceStep, showdown: Showdown) -> Iterator[Group]:
    players, owners = session.standing.players, session.table.owners(turn)
    for one in showdown.shown:
        yield replace(
            session.table.group_of(turn, [owners.index(one.seat)]),
            label=players[one.seat],
            seat=one.seat,
            note=people(one.people) if one.counted else f"{one.people} or more",
            lit=one.seat in showdown.best and not session.table.awaits_answer,
        )


def _due(session: PeaceSession, seat: Seat, held: int) -> Group:
    name = session.standing.players[seat]
    if card := session.table.tapped.get(seat):
        return Group(name, (card,), seat=seat, taps={0: _turning(session, seat, "")})
    return Group(name, seat=seat, face_down=held)


def _turning(session: PeaceSession, seat: Seat, label: str) -> Offer:
    which = AskCard("card", f"{session.standing.players[seat]}'s card")
    is_due = seat not in session.table.tapped
    return Offer(label, TurnCard(seat, UNSEEN), (which,), seat=seat, enabled=is_due)


def _remarks(
    session: PeaceSession, turn: PeaceStep | None, showdown: Showdown | None
) -> Iterator[Row]:
    state = session.log.state
    if state.tied:
        players = state.settings.players
        down = listed(f"{players[s]} lays {state.face_down(s)} face down" for s in state.due)
        yield Row(f"{down}. Then turn another, for {count(state.pot, 'card')} and those.")
    if turn and showdown:
        yield from (Row(foul.text, tone="bad") for foul in turn.verdict.fouls)
        if session.table.cards.doubts(turn):
            yield Row(
                "The camera is unsure of the picture with a dashed edge: tap it if it is wrong."
            )
        if any(one.guessed for one in showdown.shown):
            yield Row("Is each card under the right name? If not, say whose is whose.")
    if state.looping:
        end = Offer("End on the card count", Finish(), (), "small", confirm="End the game now?")
        yield Row("The same cards are coming round in the same order, for ever.", (end,))


def _round_repairs(
    session: PeaceSession, turn: PeaceStep, showdown: Showdown, viewer: Viewer
) -> Iterator[Offer]:
    players, move = session.standing.players, turn.move.id
    pairs = combinations((one.seat for one in showdown.shown), 2)
    swaps = tuple(Option(f"Swap {players[a]} and {players[b]}", (a, b)) for a, b in pairs)
    whose = AskChoice("seats", "Whose card is whose? The camera learns it too", swaps)
    yield Offer("Whose card is whose?", SwapOwners(move, (0, 1)), (whose,), "link")
    if viewer.acts_for(viewer.seat):
        why = "It holds from this round on, for this game. To keep it, change it in Decks."
        panel = Panel(
            "How many people?", rows=tuple(_counts(session, turn, viewer)), small_print=(why,)
        )
        yield Offer("A count is wrong", panel, weight="link")


def _counts(session: PeaceSession, turn: PeaceStep, viewer: Viewer) -> Iterator[Row]:
    for picture in dict.fromkeys(chain.from_iterable(session.table.cards_in(turn.move.action))):
        if picture == UNKNOWN:
            continue
        name, counted = (
            session.table.cards.picture_name(picture),
            session.log.state.people.get(picture),
        )
        asks = (AskNumber("people", f"How many people does {name} show?", counted, MOST_PEOPLE),)
        fix, ask = (
            CountPeople(turn.move.id, picture, 0),
            ChallengeCount(turn.move.id, picture, 0, by=viewer.seat),
        )
        offers = (
            Offer("Change it", fix, asks, "small", name=f"Change the count of {name}"),
            Offer("Ask the table", ask, asks, "small", name=f"Ask the table about {name}"),
        )
        yield Row(name, offers, note="no count" if counted is None else people(counted))
