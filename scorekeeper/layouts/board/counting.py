"""Counting tiles, and stopping play."""

from dataclasses import replace

from referee.core import tile_game as act
from referee.core.game import Seat
from referee.core.tile_rules import checked_seat
from scorekeeper.errors import Refused
from scorekeeper.layouts.board.closing import check_no_dispute
from scorekeeper.layouts.board.table import AnyBoardSession
from scorekeeper.session.accounts import Answer, Case
from scorekeeper.session.game_session import AnySession, Challenge, Command
from scorekeeper.session.log import becoming


class Recount(Command, frozen=True):
    """Tiles more or fewer than the count is by now, so that every quick tap counts."""

    timeless = True
    by: int
    seat: Seat | None = None  # None is the bag

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        log, stock = session.log, session.table.state.stock
        held = stock.bag if self.seat is None else stock.racks[checked_seat(log.state, self.seat)]
        count = act.Recount(held + self.by, self.seat)
        edit = log.appending(count)
        # Counted again at once, the first count was a slip, and must leave no trace on the racks.
        for last in log.steps[-1:]:
            if isinstance(last.move.action, act.Recount) and last.move.action.seat == self.seat:
                edit = becoming(last, count)
        after = session.logged("the count of tiles", edit)
        return session if after.log.state == log.state else after

    def open_to(self, session: AnyBoardSession, seat: Seat | None) -> bool:
        return seat is not None and seat == self.seat


class Stop(Command, frozen=True):
    """The shared screen speaks for the table. A phone asks it, with `NoPlayLeft`."""

    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        _check_no_open_turn(session)
        return session.after("ending the game", act.Stop())


class NoPlayLeft(Challenge, frozen=True, tag="NoPlayLeft"):
    turns: int  # played so far, so that it can be asked again later

    def on(self, session: AnySession) -> AnySession:
        _check_no_open_turn(session)
        return super().on(session)

    def case(self, session: AnyBoardSession) -> Case:
        state = session.log.state
        if state.ending or self.turns != len(state.turns):
            raise Refused("The game has moved on since then.")
        return Case(
            "Is there a play left?",
            "The game ends when the table agrees that no play is left.",
            f"By the count, the bag holds {state.stock.bag}.",
            Answer("Yes, play on", "The game goes on."),
            Answer("No, end it", "The game ends."),
        )

    def settled(self, session: AnyBoardSession, stands: bool) -> AnyBoardSession:
        return session if stands else session.after("", act.Stop())


class PlayOn(Command, frozen=True):
    def on(self, session: AnyBoardSession) -> AnyBoardSession:
        return session.after("playing on", act.PlayOn())


def finished(session: AnyBoardSession, finish: object) -> AnyBoardSession:
    """Return the session after a game's own last action, with nothing left open."""
    check_no_dispute(session)
    after = session.after("the end of the game", finish)
    return replace(after.unwatched(), notes=replace(after.notes, typed=(), erased=(), to_lift=()))


def _check_no_open_turn(session: AnyBoardSession) -> None:
    if session.table.open_tiles:
        raise Refused("There are new tiles: tap Done, or take them back, before ending.")


COMMANDS = (Recount, Stop, NoPlayLeft, PlayOn)
