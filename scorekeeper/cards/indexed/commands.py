"""What players can ask in every house game."""

from collections import Counter
from dataclasses import replace
from typing import Any, cast

import msgspec

from referee.core.cards import UNKNOWN, Card, card_words
from referee.core.game import Seat
from referee.core.house_game import TurnAction
from scorekeeper.cards import commands
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.indexed.pieces import AnyHouseSession
from scorekeeper.cards.leftovers import RuleOnLeftovers
from scorekeeper.errors import Question, Refused
from scorekeeper.session.game_session import Command
from scorekeeper.session.log import Edit, Step, becoming
from scorekeeper.wording import listed


class Act(Command, frozen=True):
    """Any of the game's own actions, by the name that saved games give it."""

    kind: str
    fields: dict[str, Any]
    same_card: bool | None = None  # as the camera has just logged; None until that is asked

    def action(self, session: AnyHouseSession) -> Any:
        kind = session.table.cards.game.tags.get(self.kind)
        if kind is None or self.fields.get("author") is not None:
            raise Refused(f"{session.table.cards.game.title} has no such move.")
        return msgspec.convert(self.fields, kind)

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        session.table.check_open()
        action = self.action(session)
        cards = [session.table.cards.checked(card) for card in session.table.cards_in(action)]
        if self.same_card is False or not _is_just_seen(session, action):
            return session.table.acted(action)
        if self.same_card is None and all(session.table.cards.copies(card) > 1 for card in cards):
            same, other = (msgspec.structs.replace(self, same_card=it) for it in (True, False))
            raise Question(
                f"The camera has just seen {listed(map(card_words, cards))}. Is yours the same?",
                {"The same card": same, "Another one": other},
            )
        return _confirmed(session, action)

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        action = self.action(session)
        is_own = getattr(action, "seat", None) in (None, seat)
        return is_own and not getattr(action, "excused", False) and session.may(seat, type(action))

    def as_seat(self, session: AnyHouseSession, seat: Seat | None) -> Command:
        if not isinstance(self.action(session), session.table.from_hand):
            return self
        return msgspec.structs.replace(self, fields=self.fields | {"seat": seat})

    def is_private(self, session: AnyHouseSession) -> bool:
        return isinstance(self.action(session), session.table.private)


class Race(Act, frozen=True):
    """An action that is taken even if another phone's move has arrived first."""

    timeless = True

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        if not isinstance(self.action(session), session.table.racing):
            raise Refused("That move has to wait its turn.")
        return super().on(session)


def _is_just_seen(session: AnyHouseSession, action: object) -> bool:
    """Return whether a tap names the cards of the last move, which the camera logged.

    It may name more of them, since one card can hide another.
    """
    last = session.table.last_in_turn
    if last is None or last.move.evidence is None or not isinstance(action, session.table.laying):
        return False
    seen, tapped = last.move.action, Counter(session.table.cards_in(action))
    guesses = (one.card for one in session.table.evidence(last).sightings if not one.sure)
    guess = next((card for card in guesses if card in tapped), None)
    cards = Counter(guess if card == UNKNOWN else card for card in session.table.cards_in(seen))
    is_unclaimed = getattr(seen, "seat", None) in (None, getattr(action, "seat", None))
    return type(seen) is type(action) and cards <= tapped and is_unclaimed


def _confirmed(session: AnyHouseSession, action: object) -> AnyHouseSession:
    """Return the session with the camera's last move given this tap's cards and seat."""
    step = cast(Step[Any, Any], session.table.last_in_turn)
    move, cards = step.move.action, session.table.cards_in(action)
    if sorted(cards) != sorted(session.table.cards_in(move)):
        move = session.table.with_cards(move, cards)
    if (seat := getattr(action, "seat", None)) is not None:
        move = replace(move, seat=seat)
    is_news = move != step.move.action
    return session.logged("the last move", becoming(step, move)) if is_news else session


def command_for(deed: object, session: AnyHouseSession) -> Command:
    if isinstance(deed, Command):
        return deed
    name = next(name for name, kind in session.table.cards.game.tags.items() if type(deed) is kind)
    command = Race if isinstance(deed, session.table.racing) else Act
    return command(name, msgspec.to_builtins(deed))


class Missed(Command, frozen=True):
    """Says that a card went down unseen, just before this move."""

    move: int
    card: Card

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        step = session.log.step(self.move)
        if (action := session.table.missed(step, session.table.cards.checked(self.card))) is None:
            raise Refused("No card can have gone down just before that.")
        later = step.move
        if isinstance(later.action, TurnAction):  # The missed card took the turn that it was given.
            later = replace(later, action=replace(later.action, author=None))
        moves = (*session.log.appending(action).moves, later)
        return session.reordered("the missed card", Edit(self.move, moves))


class Attribute(Command, frozen=True):
    """Says whose a move was."""

    timeless = True
    move: int
    seat: Seat

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        step = session.log.step(self.move)
        action = step.move.action
        if not hasattr(action, "seat") or isinstance(action, session.table.private):
            raise Refused("That move cannot be given to another player.")
        if action.seat == self.seat:
            return session
        edit = becoming(step, replace(action, seat=self.seat))
        return session.reordered("whose move it was", edit)

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        """Allow any seated phone to say whose a move was, if it is nobody's yet."""
        action = session.log.step(self.move).move.action
        return seat is not None and getattr(action, "seat", seat) is None


class KeepSpare(Command, frozen=True):
    """Says that the table really has one more of this card than its packs should."""

    card: Card

    def on(self, session: AnyHouseSession) -> AnyHouseSession:
        if self.card not in session.table.cards.surplus:
            return session
        spares = (*session.notes.spares, self.card)
        return replace(session, notes=replace(session.notes, spares=spares))

    def open_to(self, session: AnyHouseSession, seat: Seat | None) -> bool:
        return seat is not None


COMMANDS: tuple[type[Command], ...] = (
    *commands.COMMANDS,
    ChallengeFoul,
    Act,
    Race,
    Missed,
    Attribute,
    KeepSpare,
    RuleOnLeftovers,
)
