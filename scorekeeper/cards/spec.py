"""What the specs of all card games share: the list of moves, and the ways to end a game."""

from dataclasses import replace
from typing import Any, TypeVar

from referee.core.game import Seat
from scorekeeper.cards.commands import ChallengeFoul, Finish, Strike
from scorekeeper.cards.session import AnyCardGameSession
from scorekeeper.library import Library
from scorekeeper.session.asks import AskSome, seat_options
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, HistoryItem, Offer, Panel, Row, Scene, Viewer
from scorekeeper.session.spec import GameSpec, Settings

Session = TypeVar("Session", bound=AnyCardGameSession)


class CardGameSpec(GameSpec[Settings, Session]):
    stands_as = "Nobody wins"  # the button that ends the game by how things stand

    def __init__(self, library: Library) -> None:
        self._library = library

    def history_item(
        self, session: Session, step: Step[Any, Any], viewer: Viewer
    ) -> HistoryItem | None:
        if (words := session.words(step)) is None:
            return None
        fouls, strike = session.fouls(step), Offer("This never happened", Strike(step.move.id))
        more = (*self.move_offers(session, step, viewer), *(strike,) * session.amendable)
        return HistoryItem(
            step.move.id,
            *words,
            self.move_cards(session, step),
            rows=tuple(Row(foul.text, tone="bad") for foul in fouls),
            more=tuple(replace(offer, weight="small") for offer in more),
            photo=step.move.evidence,
            spoken=self.spoken(session, step),
            alarm=bool(fouls),
        )

    def move_cards(self, session: Session, step: Step[Any, Any]) -> Group:
        """Return the cards to show beside a move in the history."""
        return session.group_of(step)

    def move_offers(
        self, session: Session, step: Step[Any, Any], viewer: Viewer
    ) -> tuple[Offer, ...]:
        """Return a move's buttons in the history, besides the one that strikes it."""
        return foul_dispute(session, step, viewer) if ChallengeFoul in self.commands else ()

    def spoken(self, session: Session, step: Step[Any, Any]) -> str:
        """Return what to say aloud of a new move: by default its foul, or else its words."""
        if fouls := session.fouls(step):
            return fouls[0].text
        seat, text = session.words(step) or (None, "")
        return text if seat is None else f"{session.standing.players[seat]} {text}"

    def with_ending(self, scene: Scene, session: Session, viewer: Viewer) -> Scene:
        """Return the scene with the shared screen's button that ends the game."""
        players = session.standing.players
        wins = (Offer(name, Finish((seat,)), seat=seat) for seat, name in enumerate(players))
        who = AskSome("winners", "Who shares the win?", seat_options(players))
        shared = (Offer("Several share the win", Finish(), (who,)),) * (len(players) > 1)
        panel = Panel("Who wins?", offers=(*wins, *shared, Offer(self.stands_as, Finish())))
        return replace(scene, menus=(Offer("End the game", panel),)) if viewer.is_host else scene


def foul_dispute(
    session: AnyCardGameSession, step: Step[Any, Any], viewer: Viewer
) -> tuple[Offer, ...]:
    """Return the button that puts a move's foul to the table, unless it has ruled already."""
    challenge = ChallengeFoul(step.move.id, by=viewer.seat)
    is_ruled_on = any(ruling.challenge == challenge.key for ruling in session.log.rulings)
    is_open = session.fouls(step) and not is_ruled_on
    return (Offer("That was no foul", challenge, weight="small"),) if is_open else ()


def foul_row(
    session: AnyCardGameSession, step: Step[Any, Any], viewer: Viewer, *offers: Offer
) -> Row:
    """Return a move's fouls, with these ways to put them right and the way to dispute them."""
    text = " ".join(foul.text for foul in session.fouls(step))
    return Row(text, (*offers, *foul_dispute(session, step, viewer)), tone="bad")


def going_out(session: AnyCardGameSession, seat: Seat, label: str) -> Offer:
    """Return the button that ends a game whose hands are not counted, on a player's word."""
    question = f"Has {session.standing.players[seat]} no cards left? That ends the game."
    return Offer(label, Finish((seat,)), seat=seat, confirm=question)
