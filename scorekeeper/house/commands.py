"""What players can ask in every house game. Saved games hold the challenges, field for field."""

from dataclasses import replace
from typing import Any

import msgspec

from referee.common import End
from referee.game import Seat
from referee.house.cards import UNKNOWN, Card, card_words
from scorekeeper.accounts import Answer, Case, Exhibit
from scorekeeper.card_games.commands import ChallengeFoul, Finish, Strike
from scorekeeper.errors import Refused
from scorekeeper.house.scene import Group
from scorekeeper.house.sitting import AnyHouseSitting
from scorekeeper.log import Edit, becoming
from scorekeeper.sitting import Challenge, Command


class Act(Command, frozen=True):
    """Any of the game's own actions, by the name that saved games give it."""

    kind: str
    fields: dict[str, Any]

    def action(self, sitting: AnyHouseSitting) -> Any:
        if (kind := sitting.game.actions.get(self.kind)) in (None, End):
            raise Refused(f"{sitting.game.title} has no such move.")
        return msgspec.convert(self.fields, kind)

    def on(self, sitting: AnyHouseSitting) -> AnyHouseSitting:
        sitting.check_open()
        action = self.action(sitting)
        for card in sitting.cards_in(action):
            sitting.checked(card)
        return sitting.acted(action)

    def open_to(self, sitting: AnyHouseSitting, seat: Seat | None) -> bool:
        action = self.action(sitting)
        is_own = getattr(action, "seat", None) in (None, seat)
        return is_own and not getattr(action, "excused", False) and sitting.may(seat, type(action))

    def as_seat(self, sitting: AnyHouseSitting, seat: Seat | None) -> Command:
        if not isinstance(self.action(sitting), sitting.from_hand):
            return self
        return msgspec.structs.replace(self, fields=self.fields | {"seat": seat})

    def is_private(self, sitting: AnyHouseSitting) -> bool:
        return isinstance(self.action(sitting), sitting.private)


class Race(Act, frozen=True):
    """An action that another phone's may overtake, and that is good all the same."""

    timeless = True

    def on(self, sitting: AnyHouseSitting) -> AnyHouseSitting:
        if not isinstance(self.action(sitting), sitting.racing):
            raise Refused("That move has to wait its turn.")
        return super().on(sitting)


def command_for(deed: object, sitting: AnyHouseSitting) -> Command:
    if isinstance(deed, Command):
        return deed
    name = next(name for name, kind in sitting.game.actions.items() if type(deed) is kind)
    return (Race if isinstance(deed, sitting.racing) else Act)(name, msgspec.to_builtins(deed))


class Correct(Command, frozen=True):
    """Says what one of a move's cards really is."""

    timeless = True
    move: int
    place: int
    card: Card

    def on(self, sitting: AnyHouseSitting) -> AnyHouseSitting:
        return sitting.corrected(self.move, self.place, sitting.checked(self.card))

    def open_to(self, sitting: AnyHouseSitting, seat: Seat | None) -> bool:
        """Any player may settle what is in doubt. To overrule a reading takes a vote."""
        read = sitting.card_at(self.move, self.place)
        in_doubt = read == UNKNOWN or read in sitting.surplus
        return seat is not None and in_doubt and sitting.standing.winners is None


class ChallengeCard(Challenge, frozen=True, tag="ChallengeCard"):
    """Puts to the table that one of a move's cards is another."""

    move: int
    place: int
    card: Card

    def case(self, sitting: AnyHouseSitting) -> Case:
        step, read = sitting.log.step(self.move), sitting.card_at(self.move, self.place)
        if read == sitting.checked(self.card):
            raise Refused("That is how the card is read already.")
        if read == UNKNOWN:
            opinion = "It could not be read."
        elif any(one.sure and one.card == read for one in sitting.evidence(step).sightings):
            opinion = "The camera is sure of it."
        else:
            opinion = "A player tapped it in."
        photo = (sitting.exhibit(step, [read]),) if step.move.evidence is not None else ()
        both = Group("As read", (read,)), Group("Or is it", (self.card,))
        return Case(
            f"Was that {card_words(read)}?",
            "What is really on the table counts.",
            opinion,
            Answer("Yes, as read", "The reading stands."),
            Answer("No", f"The card becomes {card_words(self.card)}."),
            self.move,
            (*photo, Exhibit("The two readings", both)),
        )

    def settled(self, sitting: AnyHouseSitting, stands: bool) -> AnyHouseSitting:
        return sitting if stands else sitting.corrected(self.move, self.place, self.card)


class Missed(Command, frozen=True):
    """Says that a card went down unseen, just before this move."""

    move: int
    card: Card

    def on(self, sitting: AnyHouseSitting) -> AnyHouseSitting:
        step = sitting.log.step(self.move)
        if (action := sitting.missed(step, sitting.checked(self.card))) is None:
            raise Refused("No card can have gone down just before that.")
        moves = (*sitting.log.appending(action).moves, step.move)
        return sitting.logged("the missed card", Edit(self.move, moves))


class Attribute(Command, frozen=True):
    """Says whose a move was."""

    timeless = True
    move: int
    seat: Seat

    def on(self, sitting: AnyHouseSitting) -> AnyHouseSitting:
        step = sitting.log.step(self.move)
        action = step.move.action
        if not hasattr(action, "seat") or isinstance(action, sitting.private):
            raise Refused("That move cannot be given to another player.")
        if action.seat == self.seat:
            return sitting
        return sitting.logged("whose move it was", becoming(step, replace(action, seat=self.seat)))

    def open_to(self, sitting: AnyHouseSitting, seat: Seat | None) -> bool:
        """Anyone may answer for a move that is nobody's yet."""
        action = sitting.log.step(self.move).move.action
        return seat is not None and getattr(action, "seat", seat) is None


class KeepSpare(Command, frozen=True):
    """Says that the table really has one more of this card than its packs should."""

    card: Card

    def on(self, sitting: AnyHouseSitting) -> AnyHouseSitting:
        if self.card not in sitting.surplus:
            return sitting
        spares = (*sitting.notes.spares, self.card)
        return replace(sitting, notes=replace(sitting.notes, spares=spares))

    def open_to(self, sitting: AnyHouseSitting, seat: Seat | None) -> bool:
        return seat is not None


COMMANDS: tuple[type[Command], ...] = (
    *(Act, Race, Correct, Missed, Attribute, KeepSpare, Strike, Finish),
    *(ChallengeCard, ChallengeFoul),
)
