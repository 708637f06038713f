"""One play of a closed turn, as a command names it."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.games.lingo.actions import Lay, PlayAt
from referee.games.lingo.turn import Play, Turn
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.turns import LingoLog, LingoStep, lay_of, lays, turn_of


@dataclass(frozen=True)
class Played:
    step: LingoStep
    play: Play

    @property
    def lay(self) -> Lay:
        return lay_of(self.step)

    @property
    def turn(self) -> Turn:
        return turn_of(self.step)

    @property
    def name(self) -> PlayAt:
        """The play's name, by a tile of this turn, which no change to an older turn removes."""
        run, new = self.play.run, self.lay.letters
        return PlayAt(next(square for square in run.squares if square in new), run.direction)

    def others(self, plays: Iterable[PlayAt]) -> tuple[PlayAt, ...]:
        return tuple(other for other in plays if not other.names(self.play.run))


def played(log: LingoLog, turn: int, at: PlayAt) -> Played:
    step = log.step(turn)
    if lay_of(step).struck:
        raise Refused("That turn has already fallen to a challenge.")
    for play in turn_of(step).plays:
        if at.names(play.run):
            return Played(step, play)
    raise Refused("That is not one of the turn's plays.")


def open_claims(log: LingoLog) -> list[Played]:
    """Return what the judge has proposed and the mover has not yet answered."""
    everything = (Played(step, play) for step, _ in lays(log) for play in turn_of(step).plays)
    return [one for one in everything if one.play.claim == "open"]
