"""What players can ask in Loonacy. Saved games hold the challenges, field for field."""

from dataclasses import replace

from referee.core.game import Seat
from referee.core.picture_cards import Card, face, is_read
from referee.games.loonacy.rules import Draw, Land, Overtake, Pile, TakeBack
from scorekeeper.cards.owners import Claim
from scorekeeper.errors import Refused
from scorekeeper.games.loonacy.table import LoonacySession, LoonacyStep, may_be_reordered
from scorekeeper.session.accounts import Answer, Case, Exhibit
from scorekeeper.session.game_session import Challenge, Command
from scorekeeper.session.log import Edit, becoming
from scorekeeper.session.scene import Group


class LayCard(Command, frozen=True):
    """`onto` is the top card as its player saw it. If another has landed since, it was a race."""

    timeless = True
    pile: int
    card: Card
    onto: Card | None = None
    seat: Seat | None = None

    def on(self, session: LoonacySession) -> LoonacySession:
        session.table.check_open()
        pile = _pile(session, self.pile)
        if pile and is_read(self.card) and face(pile[-1].card) == face(self.card):
            return session
        raced = len(pile) > 1 and self.onto == pile[-2].card
        land = Land(
            self.pile, session.table.cards.checked(self.card), raced, self.seat if pile else None
        )
        return session.after("the card", land)

    def open_to(self, session: LoonacySession, seat: Seat | None) -> bool:
        return seat is not None and seat == self.seat


class TakeCardBack(Command, frozen=True):
    timeless = True
    pile: int
    card: Card

    def on(self, session: LoonacySession) -> LoonacySession:
        session.table.check_open()
        if [landed.card for landed in _pile(session, self.pile)[-1:]] != [self.card]:
            raise Refused("That card is no longer on top.")
        return session.after("taking a card back", TakeBack(self.pile))

    def open_to(self, session: LoonacySession, seat: Seat | None) -> bool:
        return seat is not None and self.pile in session.log.state.faults


class DrawAll(Command, frozen=True):
    def on(self, session: LoonacySession) -> LoonacySession:
        session.table.check_open()
        return session.after("the draw", Draw())

    def open_to(self, session: LoonacySession, seat: Seat | None) -> bool:
        return seat is not None


class Own(Claim, frozen=True):
    """Says whose a card was."""

    def on(self, session: LoonacySession) -> LoonacySession:
        if _landing(session, self.move)[1].seat == self.seat:
            return session
        return session.logged("whose card it was", *self.edits(session))

    def open_to(self, session: LoonacySession, seat: Seat | None) -> bool:
        return seat == self.seat and _landing(session, self.move)[1].seat is None


class LetStand(Command, frozen=True):
    """For when the camera missed the card in between, say."""

    timeless = True
    move: int

    def on(self, session: LoonacySession) -> LoonacySession:
        step, land = _landing(session, self.move)
        if not step.verdict.fouls:
            return session
        return session.logged("letting it stand", becoming(step, replace(land, excused=True)))


class ChallengeFoul(Challenge, frozen=True, tag="ChallengeFoul"):
    move: int

    def case(self, session: LoonacySession) -> Case:
        step, land = _landing(session, self.move)
        if not step.verdict.fouls:
            raise Refused("That card is no foul.")
        return Case(
            f"Was {session.table.cards.name(land.card)} a foul?",
            "A card has to share a picture with the one that it lands on.",
            f"{step.verdict.fouls[0].text} But a card in between may have gone unseen.",
            Answer("Yes, a foul", "The card goes back."),
            Answer("No, let it stand", "The card stands."),
            self.move,
            _exhibits(session, step, land, ("Beneath", "On top")),
        )

    def settled(self, session: LoonacySession, stands: bool) -> LoonacySession:
        return session if stands else LetStand(self.move).on(session)


class ChallengeOrder(Challenge, frozen=True, tag="ChallengeOrder"):
    """Says that a card landed before the one that the referee has beneath it."""

    move: int

    def case(self, session: LoonacySession) -> Case:
        step, land = _landing(session, self.move)
        if not may_be_reordered(step):
            raise Refused("No other card was played before that one.")
        first = session.table.cards.name(step.before.piles[land.pile][-1].card)
        race = session.table.evidence(step).film
        return Case(
            f"Did {first} land first?",
            "Of two cards that race to a pile the first counts, and the second stays only if it"
            " matches the first.",
            f"It was seen there {race.lead:.2f} seconds sooner."
            if race
            else "It has no film of it.",
            Answer("Yes, it was first", "The order stands."),
            Answer("No, the other", f"{session.table.cards.name(land.card)} counts as the first."),
            self.move,
            _exhibits(session, step, land, ("First", "Second")),
        )

    def settled(self, session: LoonacySession, stands: bool) -> LoonacySession:
        if stands:
            return session
        step, land = _landing(session, self.move)
        overtake = session.log.appending(Overtake(land.pile)).moves
        return session.logged("", Edit(self.move, (step.move, *overtake)))


def _pile(session: LoonacySession, number: int) -> Pile:
    if number not in range(len(session.log.state.piles)):
        raise Refused("There is no such pile.")
    return session.log.state.piles[number]


def _landing(session: LoonacySession, move: int) -> tuple[LoonacyStep, Land]:
    step = session.log.step(move)
    if not isinstance(step.move.action, Land):
        raise Refused("No card landed in that move.")
    return step, step.move.action


def _exhibits(
    session: LoonacySession, step: LoonacyStep, land: Land, labels: tuple[str, str]
) -> tuple[Exhibit, ...]:
    cards = step.before.piles[land.pile][-1].card, land.card
    groups = (Group(label, (card,)) for label, card in zip(labels, cards, strict=True))
    drawing = Exhibit("As read", session.table.cards.diagram(groups))
    if step.move.evidence is None:
        return (drawing,)
    return session.table.exhibit(step, cards, "What the camera saw"), drawing


COMMANDS = (LayCard, TakeCardBack, DrawAll, Own, LetStand, ChallengeFoul, ChallengeOrder)
