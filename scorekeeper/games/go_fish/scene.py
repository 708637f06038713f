"""What Go Fish shows and offers: the pairs laid, and whose they are."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.game import Seat
from referee.core.picture_cards import UNSEEN
from referee.games.go_fish.rules import HAND, Lay, State
from scorekeeper.cards.scene import foul_row, going_out, whose_move
from scorekeeper.games.go_fish.commands import AskFor, ClaimPair, CountHands, LayPair, TakeBackCards
from scorekeeper.games.go_fish.table import GoFishSession, GoFishStep, links
from scorekeeper.session.asks import (
    AskCards,
    AskChoice,
    AskPicture,
    Option,
    ask_counts,
    ask_mover,
    ask_seat,
)
from scorekeeper.session.scene import Group, Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import count

_PAIR = (AskCards("cards", "Which two cards?", fewest=2, most=2),)
_PICTURE = AskPicture("picture", "For which picture?", "No need to say")
_OUTCOME = AskChoice(
    "got",
    "What came of it?",
    (
        Option("They handed it over", "given"),
        Option("Go fish, and the river had it", "fished"),
        Option("Go fish, and no luck", "missed"),
    ),
)


def scene(session: GoFishSession, viewer: Viewer) -> Scene:
    state, mover = session.log.state, session.standing.mover
    players, is_followed = state.settings.players, state.settings.enter_asks
    table = tuple(_pair(session, step, lay, viewer) for step, lay in reversed(session.table.lays))
    notes = {
        seat: ("pair" if state.pairs_of(seat) == 1 else "pairs")
        + (f", and {max(0, held)} in hand" if is_followed else "")
        for seat, held in enumerate(state.hands)
    }
    offers, rows = tuple(_offers(session, viewer)), tuple(_remarks(session, viewer))
    now = Panel("" if session.is_over else _headline(state), (), offers, seat=mover, rows=rows)
    hands = ask_counts("hands", "Count the hands", players, state.hands)
    recount = Offer(hands.title, CountHands((), 0), (hands, ask_mover(players, state.mover)))
    table = table or (Group("", note="Pairs will appear here."),)
    whose = whose_move(session, "Whose pair is that?", ClaimPair)
    return Scene(now, table, questions=whose, repairs=(recount,) * is_followed, notes=notes)


def _headline(state: State) -> str:
    if state.faults:
        return "That is not a pair"
    if not state.laid:
        return f"Deal {HAND} cards each, and lay your pairs"
    asker = state.settings.players[state.mover]
    return (
        f"{asker} asks" if state.settings.enter_asks else f"{count(len(state.laid), 'pair')} down"
    )


def _pair(session: GoFishSession, step: GoFishStep, lay: Lay, viewer: Viewer) -> Group:
    players, offers = session.standing.players, list[Offer]()
    if viewer.is_host:
        whose = (ask_seat("seat", "Whose pair is it?", players),)
        offers.append(Offer("Whose?", ClaimPair(step.move.id, 0), whose, "small"))
    elif lay.seat is None and viewer.seat is not None:
        offers.append(Offer("Mine", ClaimPair(step.move.id, viewer.seat), weight="small"))
    return replace(
        session.table.group_of(step),
        label="" if lay.seat is None else players[lay.seat],
        seat=lay.seat,
        linked=links(lay),
        faulty=tuple(range(len(lay.cards))) if lay.foul else (),
        offers=tuple(offers),
    )


def _remarks(session: GoFishSession, viewer: Viewer) -> Iterator[Row]:
    state = session.log.state
    for step, lay in session.table.lays:
        if lay.foul:
            back = Offer("Taken back", TakeBackCards(step.move.id), weight="small")
            yield foul_row(session, step, viewer, back)
    for step in session.log.steps[-1:]:
        if step.verdict.fouls and not isinstance(step.move.action, Lay):
            yield foul_row(session, step, viewer)
    if not state.settings.enter_asks:
        return
    again = f"{state.settings.players[state.mover]} lays any pair, and asks again. "
    yield Row(f"{again * state.pair_due}The river has {count(state.river, 'card')}.")
    if any(lay.seat is None for lay in state.laid):
        yield Row("Say whose each pair is, so that the hands add up.")


def _offers(session: GoFishSession, viewer: Viewer) -> Iterator[Offer]:
    players, mover = session.standing.players, session.standing.mover
    if mover is not None:
        yield _ask(players, mover)
    for seat, name in enumerate(players):
        label = f"{name}'s pair" if viewer.is_host else "Tap in my pair"
        yield Offer(label, LayPair(seat, (UNSEEN, UNSEEN)), _PAIR, seat=seat)
    for seat, name in enumerate(players):
        yield going_out(
            session, seat, f"{name} is out" if viewer.is_host else "I have no cards left"
        )


def _ask(players: tuple[str, ...], mover: Seat) -> Offer:
    others = [seat for seat in range(len(players)) if seat != mover]
    who = (ask_seat("asked", "Who was asked?", players, others),) * (len(others) > 1)
    deed = AskFor(mover, others[0], "missed")
    return Offer("Tap in the ask", deed, (*who, _PICTURE, _OUTCOME), "primary")
