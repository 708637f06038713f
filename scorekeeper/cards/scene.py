"""What the scenes of all card games share: the list of moves, and the ways to end a game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

from referee.core.game import Seat
from scorekeeper.cards.commands import ChallengeFoul, Finish, Strike
from scorekeeper.cards.table import AnyCardGameSession
from scorekeeper.session.asks import AskSome, seat_options
from scorekeeper.session.log import Step
from scorekeeper.session.scene import HistoryItem, Offer, Panel, Row, Scene, Viewer

MoveOffers: TypeAlias = Callable[[Any, Step[Any, Any], Viewer], Iterable[Offer]]


def history_item(
    offers: MoveOffers, session: AnyCardGameSession, step: Step[Any, Any], viewer: Viewer
) -> HistoryItem | None:
    """Return a move as the page lists it. `offers` are its buttons, besides Strike."""
    table = session.table
    if (words := table.words(step)) is None:
        return None
    fouls, strike = table.fouls(step), Offer("This never happened", Strike(step.move.id))
    more = (*offers(session, step, viewer), *(strike,) * table.amendable)
    return HistoryItem(
        step.move.id,
        *words,
        table.group_of(step, table.newly_laid(step)),
        rows=tuple(Row(foul.text, tone="bad") for foul in fouls),
        more=tuple(replace(offer, weight="small") for offer in more),
        photo=step.move.evidence,
        spoken=table.spoken(step),
        alarm=bool(fouls),
    )


def with_ending(scene: Scene, session: AnyCardGameSession, viewer: Viewer, stands_as: str) -> Scene:
    """Return the scene with the shared screen's button that ends the game.

    `stands_as` is the label of the choice that goes by how things stand.
    """
    players = session.standing.players
    wins = (Offer(name, Finish((seat,)), seat=seat) for seat, name in enumerate(players))
    who = AskSome("winners", "Who shares the win?", seat_options(players))
    shared = (Offer("Several share the win", Finish(), (who,)),) * (len(players) > 1)
    panel = Panel("Who wins?", offers=(*wins, *shared, Offer(stands_as, Finish())))
    return replace(scene, menus=(Offer("End the game", panel),)) if viewer.is_host else scene


def foul_dispute(
    session: AnyCardGameSession, step: Step[Any, Any], viewer: Viewer
) -> tuple[Offer, ...]:
    """Return the button that puts a move's foul to the table, unless it has ruled already."""
    challenge = ChallengeFoul(step.move.id, by=viewer.seat)
    is_ruled_on = any(ruling.challenge == challenge.key for ruling in session.log.rulings)
    is_open = session.table.fouls(step) and not is_ruled_on
    return (Offer("That was no foul", challenge, weight="small"),) if is_open else ()


def foul_row(
    session: AnyCardGameSession, step: Step[Any, Any], viewer: Viewer, *offers: Offer
) -> Row:
    """Return a move's fouls, with these ways to put them right and the way to dispute them."""
    text = " ".join(foul.text for foul in session.table.fouls(step))
    return Row(text, (*offers, *foul_dispute(session, step, viewer)), tone="bad")


def going_out(session: AnyCardGameSession, seat: Seat, label: str) -> Offer:
    """Return the button that ends a game whose hands are not counted, on a player's word."""
    question = f"Has {session.standing.players[seat]} no cards left? That ends the game."
    return Offer(label, Finish((seat,)), seat=seat, confirm=question)


def whose_move(
    session: AnyCardGameSession, title: str, deed: Callable[[int, Seat], object]
) -> tuple[Panel, ...]:
    """Return the question about the latest unowned move. `deed` gives a move to a seat.

    One whose arm was plain comes first, since its answer also settles the others from that side.
    """
    if session.is_over or not (unowned := session.table.unowned):
        return ()
    step, arm = max(reversed(unowned), key=lambda one: one[1].side is not None)
    names = enumerate(session.standing.players)
    offers = tuple(Offer(name, deed(step.move.id, seat), seat=seat) for seat, name in names)
    lines = ("I will know that arm from now on.",) * (arm.side is not None)
    cards = session.table.group_of(step)
    return (Panel(title, lines, offers, (cards,) * bool(cards.cards)),)
