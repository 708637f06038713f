"""Counting tiles, and ending the game."""

from dataclasses import replace

from referee.game import Seat
from referee.lingo import actions as act
from scorekeeper.accounts import Answer, Case
from scorekeeper.errors import Refused
from scorekeeper.lingo.closing import check_no_dispute
from scorekeeper.lingo.plays import open_claims
from scorekeeper.lingo.sitting import LingoSitting
from scorekeeper.log import becoming
from scorekeeper.sitting import AnySitting, Challenge, Command


class Recount(Command, frozen=True):
    timeless = True
    tiles: int
    seat: Seat | None = None  # None is the bag

    def on(self, sitting: LingoSitting) -> LingoSitting:
        log, count = sitting.log, act.Recount(self.tiles, self.seat)
        edit = log.appending(count)
        # Counted again at once, the first count was a slip, and must leave no trace on the racks.
        for last in log.steps[-1:]:
            if isinstance(last.move.action, act.Recount) and last.move.action.seat == self.seat:
                edit = becoming(last, count)
        after = sitting.logged("the count of tiles", edit)
        return sitting if after.log.state == sitting.log.state else after

    def open_to(self, sitting: LingoSitting, seat: Seat | None) -> bool:
        return seat is not None and seat == self.seat


class Stop(Command, frozen=True):
    """The shared screen speaks for the table. A phone asks it, with `NoPlayLeft`."""

    def on(self, sitting: LingoSitting) -> LingoSitting:
        _check_no_open_turn(sitting)
        return sitting.after("ending the game", act.Stop())


class NoPlayLeft(Challenge, frozen=True, tag="NoPlayLeft"):
    turns: int  # played so far, so that it can be asked again later

    def on(self, sitting: AnySitting) -> AnySitting:
        assert isinstance(sitting, LingoSitting)
        _check_no_open_turn(sitting)
        return super().on(sitting)

    def case(self, sitting: LingoSitting) -> Case:
        state = sitting.log.state
        if state.ending or self.turns != len(state.turns):
            raise Refused("The game has moved on since then.")
        return Case(
            "Is there a play left?",
            "The game ends when the table agrees that no play is left.",
            f"By the count, the bag holds {state.stock.bag}.",
            Answer("Yes, play on", "The game goes on."),
            Answer("No, end it", "The game ends."),
        )

    def settled(self, sitting: LingoSitting, stands: bool) -> LingoSitting:
        return sitting if stands else sitting.after("", act.Stop())


class PlayOn(Command, frozen=True):
    def on(self, sitting: LingoSitting) -> LingoSitting:
        return sitting.after("playing on", act.PlayOn())


class Finish(Command, frozen=True):
    def on(self, sitting: LingoSitting) -> LingoSitting:
        check_no_dispute(sitting)
        if open_claims(sitting.log):
            raise Refused("Settle the open theme claims first.")
        after = sitting.after("the end of the game", act.Finish(sitting.log.state.stock.racks))
        return replace(
            after.unwatched(), notes=replace(after.notes, typed=(), erased=(), to_lift=())
        )


def _check_no_open_turn(sitting: LingoSitting) -> None:
    if sitting.open_tiles:
        raise Refused("There are new tiles: tap Done, or take them back, before ending.")


COMMANDS = (Recount, Stop, NoPlayLeft, PlayOn, Finish)
