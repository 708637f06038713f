"""What a session of Go Fish means: its moves in words, and their cards."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from referee.core.game import Seat
from referee.core.picture_cards import PictureId, is_read, shared
from referee.games.go_fish.rules import Action, Ask, Lay, SetTable, State, TakeBack
from scorekeeper.cards.table import Told
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.pieces import DeckTable
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group

GoFishStep: TypeAlias = Step[State, Action]
GoFishSession: TypeAlias = GameSession[State, Action, Notes, "GoFishTable"]

_OUTCOMES = {"given": "got it", "fished": "fished it out", "missed": "had no luck"}


class GoFishTable(DeckTable[State, Action, Notes]):
    winner_says_so = True

    @cached_property
    def lays(self) -> list[tuple[GoFishStep, Lay]]:
        """What is on the table, each with the move that put it there."""
        made = {id(lay): step for step in self.log.steps if (lay := lay_of(step))}
        return [(made[id(lay)], lay) for lay in self.log.state.laid if id(lay) in made]

    def doubtful_cards(self, step: GoFishStep) -> Iterator[tuple[GoFishStep, int]]:
        """Yield the cards of each pair that may be a winner's, and may be no pair."""
        winners = step.verdict.state.winners
        for laid, lay in self.lays if winners else ():
            is_sure = lay.excused or set(links(lay)) - self.cards.doubts(laid)
            if not is_sure and lay.seat in (None, *(winners or ())):
                yield from ((laid, place) for place in range(len(lay.cards)))

    def with_author(self, action: Action, seat: Seat) -> Action | None:
        return replace(action, seat=seat) if isinstance(action, Lay) else None

    def is_unowned(self, step: GoFishStep) -> bool:
        lay = lay_of(step)
        return lay is not None and lay.seat is None and not lay.foul and lay in self.log.state.laid

    def told(self, before: State, action: Action, after: State) -> Told | None:
        match action:
            case Lay():
                seat, what = after.laid[-1].seat, self._described(after.laid[-1])
                return seat, f"Somebody laid {what}." if seat is None else f"laid {what}"
            case Ask(seat, asked, got, picture):
                wanted = "a picture" if picture is None else self.cards.picture_name(picture)
                player = before.settings.players[asked]
                return seat, f"asked {player} for {wanted}, and {_OUTCOMES[got]}"
            case TakeBack():
                return None, "Cards were taken back."
            case SetTable():
                return None, "The hands were counted."
        return None

    def drawn_after(self, step: GoFishStep) -> Iterator[Group]:
        state = step.verdict.state
        players = state.settings.players
        if lay := lay_of(step):
            label = "Laid" if lay.seat is None else players[lay.seat]
            faulty = tuple(range(len(lay.cards))) if lay.foul else ()
            yield Group(label, lay.cards, seat=lay.seat, linked=links(lay), faulty=faulty)
            return
        for seat in (*range(len(players)), None):
            last = [one for one in state.laid if one.seat == seat and not one.foul][-1:]
            if seat is not None or last:
                label, count = "Unclaimed" if seat is None else players[seat], state.pairs_of(seat)
                note = "1 pair" if count == 1 else f"{count} pairs"
                yield Group(label, last[0].cards if last else (), note, seat)

    def _described(self, lay: Lay) -> str:
        if len(lay.cards) != 2:
            return f"{len(lay.cards)} cards together"
        if pictures := links(lay):
            return f"a pair of {self.cards.picture_name(pictures[0])}"
        if is_read(*lay.cards):
            return "two cards that do not match" if lay.foul else "a pair that the table allowed"
        return "a pair that could not be checked"


def lay_of(step: GoFishStep) -> Lay | None:
    """As the referee took it: with the seat of the last to ask, if nobody said whose it is."""
    return step.verdict.state.laid[-1] if isinstance(step.move.action, Lay) else None


def links(lay: Lay) -> tuple[PictureId, ...]:
    return tuple(sorted(shared(*lay.cards))) if len(lay.cards) == 2 else ()
