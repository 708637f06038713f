"""A turn, and what it scores."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.core.board import Run
from referee.core.game import Seat
from referee.core.tile_game import Struck, Tile
from referee.games.lingo import limits
from referee.games.lingo.actions import Lay, Proposal
from referee.games.lingo.settings import Settings

# "proposed" scores on the judge's word. "open" is a proposal that waits for the mover's.
Claim: TypeAlias = Literal["none", "open", "proposed", "claimed", "declined", "barred"]


@dataclass(frozen=True)
class Play:
    run: Run
    claim: Claim
    bonus: int
    reading: str | None  # as the mover typed it
    proposal: Proposal | None
    hints: tuple[str, ...]
    may_be_plural: bool

    @property
    def text(self) -> str:
        return self.reading or self.run.word


@dataclass(frozen=True)
class Turn:
    """A pass or an exchange is a turn with no tiles."""

    seat: Seat
    theme: str | None
    tiles: tuple[Tile, ...] = ()
    plays: tuple[Play, ...] = ()
    exchanged: bool = False
    struck: Struck | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(play.text for play in self.plays)

    @property
    def tile_score(self) -> int:
        return 0 if self.struck else len(self.tiles)

    @property
    def score(self) -> int:
        return self.tile_score + sum(play.bonus for play in self.plays)

    @property
    def working(self) -> str:
        """The sum, as in "1 tile + GHOST 3 + GRIM 3 = 7"."""
        tiles = f"{self.tile_score} tile{'' if self.tile_score == 1 else 's'}"
        bonuses = (f"{play.run.word} {play.bonus}" for play in self.plays if play.bonus)
        return f"{' + '.join([tiles, *bonuses])} = {self.score}"


def play_of(run: Run, lay: Lay, theme: str | None, settings: Settings) -> Play:
    new = lay.letters
    typed = (reading.text for reading in lay.readings if reading.play.names(run))
    reading = next((text for text in typed if limits.fits(text, run)), None)
    asked = (theme, reading or run.word)
    proposal = next((p for p in lay.proposals if (p.theme, p.play) == asked), None)
    claim = _claim(run, lay, proposal, settings) if theme and not lay.struck else "none"
    return Play(
        run,
        claim,
        settings.theme_points if claim in ("proposed", "claimed") else 0,
        reading,
        proposal,
        tuple(limits.hints(run, new)),
        reading is not None and limits.may_be_plural(reading, run, new),
    )


def _claim(run: Run, lay: Lay, proposal: Proposal | None, settings: Settings) -> Claim:
    if any(play.names(run) for play in lay.barred):
        return "barred"
    if any(play.names(run) for play in lay.claims):
        return "claimed"
    if any(play.names(run) for play in lay.declined):
        return "declined"
    if proposal is None or not proposal.fits:
        return "none"
    return "proposed" if proposal.confident and settings.judge_scores else "open"
